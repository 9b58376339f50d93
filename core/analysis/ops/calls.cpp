#include "analysis/ops/calls.h"

#include <algorithm>
#include <map>

#include "base/ranges.h"
#include "base/text.h"

namespace tlview {
namespace {

using Language = CppFrames::Caller::Language;

void add(CallCounts& counts, const CallPath& path) {
  const Language language = path.caller.language;
  (language == Language::kPython ? counts.python
                                 : (language == Language::kCpp ? counts.cpp : counts.unknown)) +=
      path.count;
}

std::vector<CallPath> find_paths(const Processes& processes, CppFrames& frames) {
  Grouped<std::tuple<std::string_view, const Stack*, const Stack*>, CallPath> paths;
  for (const OpLog* log : op_logs(processes)) {
    for (const OpSite& site : log->sites) {
      if (site.count == 0) continue;
      CallPath& path = paths.of({site.op, site.python, site.cpp});
      if (path.sites.empty()) path.caller = frames.caller_of(site);
      path.sites.push_back(&site);
      path.count += site.count;
    }
  }
  std::ranges::stable_sort(paths.items, std::greater(), &CallPath::count);
  return std::move(paths.items);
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
  for (const OpLog* log : op_logs(processes)) {
    if (log->reports.empty()) continue;
    for (const Metric& metric : log->reports.back().metrics) {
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
  for (const OpLog* log : op_logs(processes)) {
    for (const ProfilerRemark& remark : log->remarks) {
      for (const std::string_view name : split(after(remark.text, "not lowered: "), ", ")) {
        if (contains(name, "::")) names.push_back(name);
      }
    }
  }
  return names;
}

}  // namespace

std::vector<const OpLog*> op_logs(const Processes& processes) {
  std::vector<const OpLog*> logs;
  for (const Process* process : processes) {
    if (process->ops) logs.push_back(process->ops.get());
  }
  return logs;
}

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
  Grouped<std::string_view, OpCalls> ops;
  const auto op_called = [&](std::string_view name) -> OpCalls& { return ops.of(name, {name}); };
  std::map<std::string_view, Grouped<std::pair<std::string_view, uint32_t>, CallingLine>> lines;
  std::map<const Stack*, Frame> places;
  for (CallPath& path : find_paths(processes, frames)) {
    const OpSite& site = *path.sites.front();
    const auto [known, is_new] = places.try_emplace(site.python);
    if (is_new && site.python != nullptr) known->second = most_telling_frame(*site.python);
    const Frame& place = known->second;
    OpCalls& op = op_called(site.op);
    op.is_fallback = op.is_fallback || site.is_fallback;
    op.count += path.count;
    add(op.counts, path);
    CallingLine& line = lines[site.op].of({place.file, place.line});
    line.place = place;
    add_path(line, std::move(path), frames);
  }

  const std::map<std::string_view, uint64_t> counters = count_by_counters(processes);
  for (const auto& [name, count] : counters) {
    OpCalls& op = op_called(name);
    op.is_fallback = name.starts_with("aten::");
    if (count > op.count)
      std::tie(op.count, op.source) = std::pair(count, OpCalls::Source::kCounter);
  }
  for (const std::string_view name : unlowered_by_remarks(processes))
    op_called(name).is_fallback = true;
  for (const OpLog* log : op_logs(processes)) {
    if (!counters.empty()) break;
    for (const auto& [name, count] : log->node_counts) {
      OpCalls& op = op_called(name);
      if (!lines.contains(name))
        std::tie(op.count, op.source) = std::pair(op.count + count, OpCalls::Source::kGraphs);
    }
  }

  for (OpCalls& op : ops.items) {
    op.lines = std::move(lines[op.name].items);
    std::ranges::stable_sort(op.lines, std::greater(),
                             [](const CallingLine& line) { return line.counts.total(); });
    for (CallingLine& line : op.lines)
      std::ranges::stable_sort(line.callers, std::greater(), &CallingLine::Function::count);
  }
  std::ranges::stable_sort(ops.items, std::greater(), &OpCalls::count);
  return std::move(ops.items);
}

}  // namespace tlview
