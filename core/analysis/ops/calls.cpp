#include "analysis/ops/calls.h"

#include <algorithm>
#include <map>

#include "base/text.h"

namespace tlview {
namespace {

using Language = CppFrames::Caller::Language;

// The entry of `items` for a key, which is added if it is new.
template <typename Key, typename Item>
Item& entry_for(std::map<Key, size_t>& index, std::vector<Item>& items, const Key& key) {
  const auto [entry, is_new] = index.try_emplace(key, items.size());
  return is_new ? items.emplace_back() : items[entry->second];
}

void add(CallCounts& counts, const CallPath& path) {
  const Language language = path.caller.language;
  (language == Language::kPython ? counts.python
                                 : (language == Language::kCpp ? counts.cpp : counts.unknown)) +=
      path.count;
}

std::vector<CallPath> find_paths(const Processes& processes, CppFrames& frames) {
  std::vector<CallPath> paths;
  std::map<std::tuple<std::string_view, const Stack*, const Stack*>, size_t> index;
  for (const Process* process : processes) {
    if (!process->ops) continue;
    for (const OpSite& site : process->ops->sites) {
      if (site.count == 0) continue;
      CallPath& path = entry_for(index, paths, {site.op, site.python, site.cpp});
      if (path.sites.empty()) path.caller = frames.caller_of(site);
      path.sites.push_back(&site);
      path.count += site.count;
    }
  }
  std::ranges::stable_sort(paths, std::greater(), &CallPath::count);
  return paths;
}

void add_path(CallingLine& line, CallPath path, CppFrames& frames) {
  add(line.counts, path);
  if (const Frame* caller = path.caller.frame) {
    auto same = std::ranges::find(line.callers, frames.name_of(*caller),
                                  [&](const auto& each) { return frames.name_of(*each.frame); });
    if (same == line.callers.end()) same = line.callers.insert(same, {caller});
    same->count += path.count;
  }
  line.paths.push_back(std::move(path));
}

// Of each process's last report, since the values are totals.
std::map<std::string_view, uint64_t> count_by_counters(const Processes& processes) {
  std::map<std::string_view, uint64_t> counts;
  for (const Process* process : processes) {
    if (!process->ops || process->ops->reports.empty()) continue;
    for (const Metric& metric : process->ops->reports.back().metrics) {
      if (contains(metric.name, "::") && !metric.samples && metric.value >= 0.0 &&
          metric.value < 1e18)
        counts[metric.name] += static_cast<uint64_t>(*metric.value);
    }
  }
  return counts;
}

// The profiler names them without a count.
std::vector<std::string_view> unlowered_by_remarks(const Processes& processes) {
  std::vector<std::string_view> names;
  for (const Process* process : processes) {
    for (const ProfilerRemark& remark :
         process->ops ? process->ops->remarks : std::vector<ProfilerRemark>{}) {
      for (const std::string_view name : split(after(remark.text, "not lowered: "), ", ")) {
        if (contains(name, "::")) names.push_back(name);
      }
    }
  }
  return names;
}

}  // namespace

std::vector<const Frame*> CallPath::frames() const {
  std::vector<const Frame*> frames;
  for (const Stack* stack : {sites.front()->python, sites.front()->cpp}) {
    for (size_t i = 0; stack != nullptr && i < stack->size(); ++i) frames.push_back(&(*stack)[i]);
  }
  return frames;
}

std::vector<OpCalls> find_op_calls(Analyses& analyses) {
  const Processes& processes = analyses.processes();
  auto& frames = analyses.shared<CppFrames>();
  std::vector<OpCalls> ops;
  std::map<std::string_view, size_t> by_name;
  std::map<std::string_view, std::map<std::pair<std::string_view, uint32_t>, size_t>> by_line;
  std::map<const Stack*, Frame> places;
  for (CallPath& path : find_paths(processes, frames)) {
    const OpSite& site = *path.sites.front();
    const auto [known, is_new] = places.try_emplace(site.python);
    if (is_new && site.python != nullptr) known->second = most_telling_frame(*site.python);
    const Frame& place = known->second;
    OpCalls& op = entry_for(by_name, ops, site.op);
    op.is_fallback = op.is_fallback || site.is_fallback;
    op.count += path.count;
    add(op.counts, path);
    CallingLine& line = entry_for(by_line[site.op], op.lines, {place.file, place.line});
    line.place = place;
    add_path(line, std::move(path), frames);
  }

  const std::map<std::string_view, uint64_t> counters = count_by_counters(processes);
  for (const auto& [name, count] : counters) {
    OpCalls& op = entry_for(by_name, ops, name);
    op.is_fallback = name.starts_with("aten::");
    if (count > op.count)
      std::tie(op.count, op.source) = std::pair(count, OpCalls::Source::kCounter);
  }
  for (const std::string_view name : unlowered_by_remarks(processes))
    entry_for(by_name, ops, name).is_fallback = true;
  for (const Process* process : processes) {
    if (!process->ops || !counters.empty()) continue;
    for (const auto& [name, count] : process->ops->node_counts) {
      OpCalls& op = entry_for(by_name, ops, name);
      if (op.lines.empty())
        std::tie(op.count, op.source) = std::pair(op.count + count, OpCalls::Source::kGraphs);
    }
  }

  for (const auto& [name, index] : by_name) ops[index].name = name;
  for (OpCalls& op : ops) {
    std::ranges::stable_sort(op.lines, std::greater(),
                             [](const CallingLine& line) { return line.counts.total(); });
    for (CallingLine& line : op.lines)
      std::ranges::stable_sort(line.callers, std::greater(), &CallingLine::Function::count);
  }
  std::ranges::stable_sort(ops, std::greater(), &OpCalls::count);
  return ops;
}

}  // namespace tlview
