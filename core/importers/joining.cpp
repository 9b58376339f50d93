#include "importers/joining.h"

#include <algorithm>

#include "base/ranges.h"
#include "base/text.h"
#include "importers/torch_logs/additions.h"
#include "importers/torch_logs/line.h"

namespace tlview {
namespace {

using Owned = std::unique_ptr<Process>;

// The lower leads. Stray warnings say less than anything else.
size_t precedence(const Process& process) {
  const auto index =
      static_cast<size_t>(std::ranges::find(kFormats, &process.format()) - kFormats.begin());
  return process.has_content() ? index : kFormats.size() + index;
}

// Of its last line that has one. Both a trace and console output have the same prefix.
std::optional<int64_t> last_second(const Process& process) {
  constexpr uint32_t kPrefixBytes = 2048;
  if (process.facts || process.own_records().empty()) return std::nullopt;
  const Record& last = process.own_records().back();
  const std::string text = process.input->read(last.offset, std::min(last.size, kPrefixBytes));
  torch_logs::LineParser parser;
  return rough_seconds(parser.parse(first_line(text)).time);
}

// Containers give every run the same pid.
bool ran_at_once(const Process& one, const Process& other) {
  constexpr int64_t kSlackSeconds = 5;
  const auto ended_before = [](const Process& earlier, const Process& later) {
    const std::optional<int64_t> end = last_second(earlier);
    return end && rough_seconds(later.start) > *end + kSlackSeconds;
  };
  return !ended_before(one, other) && !ended_before(other, one);
}

bool has_room(const Process& host, const Process& part) {
  if (host.facts && part.has(Facet::kLazy)) return false;  // a digest takes no more records
  return &host.format() != &part.format() && !(host.ops && part.ops) &&
         !(host.modules && part.modules) && !(host.profile && part.profile) &&
         !(host.rank && part.rank && host.rank != part.rank) &&
         host.parts.size() < Record::kMaxParts;
}

bool could_be_one(const Process& host, const Process& part) {
  // Old releases log a thread's id, which cannot be held against the recorder's pid.
  const bool has_thread_id = process_key(host.pid) != host.pid && !part.has(Facet::kConsole);
  if (host.pid == 0 || part.pid == 0 || has_thread_id) return !host.is_forked;
  return process_key(host.pid) == process_key(part.pid) &&
         (part.compiles.empty() || ran_at_once(host, part));
}

// Null if it is a process of its own. `is_alone`: no other has its format.
Process* host_for(const Process& part, bool is_alone, const std::vector<Owned>& hosts) {
  const auto hosts_that = [&](auto accept) {
    std::vector<Process*> found;
    for (const Owned& host : hosts) {
      if (has_room(*host, part) && accept(*host, part)) found.push_back(host.get());
    }
    return found;
  };
  std::vector<Process*> able = hosts_that(could_be_one);
  // Stray warnings are of no process in particular.
  const auto adds_nothing = [](const Process& host, const Process& console) {
    return !console.has_content() || torch_logs::repeats_trace(console, host);
  };
  if (able.empty() && part.has(Facet::kConsole)) able = hosts_that(adds_nothing);
  if (able.empty()) return nullptr;
  Process* latest = *std::ranges::max_element(able, {}, &Process::start);
  if (part.pid != 0 || part.has(Facet::kConsole)) return latest;
  // A dump, or XLA's text, has only a rank or a shared file to go by.
  const bool is_its =
      is_alone || (part.rank && latest->rank == part.rank) || latest->wrote_to(part.input->whole());
  return able.size() == 1 && is_its ? latest : nullptr;
}

// Reads each record from the file that it is in.
class JoinedReader final : public RecordReader {
 public:
  JoinedReader(const Process& host, std::unique_ptr<RecordReader> own)
      : host_(host), own_(std::move(own)) {}

  Payload payload(const Record& record) const override { return of(record).payload(record); }
  std::string outline(const Record& graph) const override { return of(graph).outline(graph); }
  std::vector<RawRecord> raw(const Record& record) const override { return of(record).raw(record); }
  std::vector<Field> fields(const Record& record) const override {
    return of(record).fields(record);
  }
  Stack stack(const Field& field) const override { return own_->stack(field); }
  std::vector<TensorInput> inputs(const Compile& compile) const override {
    return own_->inputs(compile);
  }
  std::optional<ShapeEvent> shape_event(const Record& record) const override {
    return of(record).shape_event(record);
  }

 private:
  const RecordReader& of(const Record& record) const {
    return record.part == 0 ? *own_ : *host_.part_with(record).reader;
  }

  const Process& host_;
  std::unique_ptr<RecordReader> own_;
};

void take(Process& host, Owned owned) {
  if (host.parts.empty())
    host.reader = std::make_unique<JoinedReader>(host, std::move(host.reader));
  Process& part = *host.parts.emplace_back(std::move(owned));
  if (host.torch_version.empty()) host.torch_version = part.torch_version;
  if (part.modules) host.modules = part.modules;
  if (part.profile) host.profile = part.profile;
  append(host.alerts, part.alerts);
  // The facts in a digest were settled when it was made.
  if (!part.compiles.empty() && !host.facts && !part.facts) torch_logs::add_to_trace(part, host);
  if (!part.ops) return;
  host.ops = std::move(part.ops);
  for (GraphRun& run : host.ops->runs) {
    if (run.graph != kNoIndex) run.graph = host.adopt(part.records[run.graph], nullptr);
  }
}

}  // namespace

void join_processes(Log& log) {
  std::vector<Owned> parts = std::exchange(log.processes, {});
  std::map<const Format*, size_t> counts;
  for (const Owned& part : parts) ++counts[&part->format()];
  if (counts.size() > 1)
    std::ranges::stable_sort(parts, {}, [](const Owned& part) { return precedence(*part); });
  for (Owned& part : parts) {
    Process* host =
        counts.size() > 1 ? host_for(*part, counts[&part->format()] == 1, log.processes) : nullptr;
    if (host != nullptr) {
      take(*host, std::move(part));
    } else {
      log.processes.push_back(std::move(part));
    }
  }
}

}  // namespace tlview
