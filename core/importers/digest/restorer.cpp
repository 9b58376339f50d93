#include "importers/digest/restorer.h"

#include <algorithm>

#include "base/text.h"

namespace tlview::digest {
namespace {

class AbsentSource final : public Source {
 public:
  Result<size_t> read(uint64_t /*offset*/, std::span<char> /*buffer*/) override {
    return Error{"only a digest of it was given."};
  }
};

bool refers_within(const KeptProcess& process, size_t stacks) {
  const auto has_stack = [&](const KeptCompile& each) {
    return !each.stack || *each.stack < stacks;
  };
  const auto has_compile = [&](const KeptSpan& each) {
    return !each.compile || *each.compile < process.compiles.size();
  };
  return std::ranges::all_of(process.compiles, has_stack) &&
         std::ranges::all_of(process.open_spans, has_compile);
}

bool fit_together(std::span<const Entry> entries) {
  size_t stacks = 0;
  bool has_file = false;
  for (const Entry& entry : entries) {
    stacks += entry.stacks.size();
    for (const KeptFile& file : entry.files) {
      has_file = file.format == "torch_trace" || file.format == "torch_logs";
      const bool lists_problems = file.problem_count >= file.problems.size() &&
                                  (file.problem_count == 0) == file.problems.empty();
      if (!has_file || !lists_problems) return false;
    }
    for (const KeptProcess& process : entry.processes) {
      if (!has_file || !refers_within(process, stacks)) return false;
    }
  }
  return true;
}

}  // namespace

// A record's offset is its place in `contents`, whose first is empty.
class Restorer::Reader final : public RecordReader {
 public:
  std::deque<KeptRecord> contents{1};

  Payload payload(const Record& record) const override {
    return {std::string(content_of(record).payload.value_or("")), {}};
  }

  std::vector<RawRecord> raw(const Record& /*record*/) const override { return {}; }

  std::vector<Field> fields(const Record& record) const override {
    std::vector<Field> fields;
    for (const auto& [name, value] : content_of(record).fields)
      fields.push_back({std::string(name), std::string(value)});
    if (!content_of(record).user_stack.empty())
      fields.push_back({"user_stack", concat(record.offset)});
    return fields;
  }

  Stack stack(const Field& field) const override {
    const size_t offset = parse_integer<size_t>(field.value).value_or(0);
    return offset < contents.size() ? contents[offset].user_stack : Stack();
  }

  std::optional<ShapeEvent> shape_event(const Record& record) const override {
    const std::vector<ShapeEvent>& events = content_of(record).shape_events;
    return events.empty() ? std::nullopt : std::optional(events.front());
  }

 private:
  const KeptRecord& content_of(const Record& record) const {
    return contents[static_cast<size_t>(record.offset)];
  }
};

bool Restorer::restore(std::span<Entry> entries, const Input& digest) {
  if (!fit_together(entries)) return false;
  std::vector<const Stack*> stacks;
  for (Entry& entry : entries) {
    for (Stack& stack : entry.stacks) stacks.push_back(keep(std::move(stack)));
    for (KeptFile& file : entry.files) add_file(file, digest);
    for (KeptProcess& process : entry.processes) add_process(process, stacks);
  }
  return true;
}

const Stack* Restorer::keep(Stack stack) {
  const Stack*& kept = stacks_[identity_of(stack)];
  if (kept == nullptr) kept = &log_.stacks.emplace_back(std::move(stack));
  return kept;
}

void Restorer::add_file(KeptFile& file, const Input& digest) {
  log_.inputs.push_back({.name = std::string(file.name),
                         .source = std::make_shared<AbsentSource>(),
                         .format = file.format,
                         .bytes = file.bytes,
                         .lines = file.lines,
                         .problems = std::move(file.problems),
                         .problem_count = file.problem_count,
                         .digest = &digest});
}

void Restorer::add_process(KeptProcess& kept, std::span<const Stack* const> stacks) {
  Process& process = *log_.processes.emplace_back(std::make_unique<Process>());
  process.input = &log_.inputs.back();
  process.pid = kept.pid;
  process.rank = kept.rank;
  process.is_forked = kept.is_forked;
  process.start = std::move(kept.start);
  process.digest = std::move(kept.identity);
  process.torch_version = kept.torch_version;
  process.source_files = std::move(kept.source_files);
  process.record_count = kept.record_count;
  process.omitted_artifacts = kept.omitted_artifacts;
  process.topics = Topics::none();
  for (const auto& [topic, name] : kTopicNames) {
    if (std::ranges::count(kept.topics, name) != 0) process.topics.add(topic);
  }

  // The compiles have their times already, so the spans take none.
  if (kept.is_timed) {
    process.timeline.begin({}, 0, kNoIndex);
    process.timeline.end({}, 0);
  }
  for (const KeptSpan& span : kept.open_spans)
    process.timeline.begin(span.name, 0, span.compile.value_or(kNoIndex));

  auto reader = std::make_unique<Reader>();
  for (KeptCompile& compile : kept.compiles) {
    if (compile.stack) compile.compile.stack = stacks[*compile.stack];
    add_compile(compile, process, *reader);
  }
  for (KeptRecord& record : kept.records) add_record(std::move(record), nullptr, process, *reader);
  process.reader = std::move(reader);
}

void Restorer::add_compile(KeptCompile& kept, Process& process, Reader& reader) {
  Compile& compile = process.compiles.emplace_back(std::move(kept.compile));
  compile.process = &process;
  compile.index = static_cast<uint32_t>(process.compiles.size() - 1);
  const auto add = [&](KeptRecord record) {
    return add_record(std::move(record), &compile, process, reader);
  };
  for (KeptRecord& record : kept.records) add(std::move(record));
  for (KeptMetrics& each : kept.metrics) {
    KeptRecord record = {"metrics", "metrics"};
    if (!each.traceback.empty()) record.fields = {{"exception_stack_trace", each.traceback}};
    each.metrics.record = add(std::move(record));
    compile.metrics.push_back(std::move(each.metrics));
  }
  for (LoggedBreak& logged : compile.breaks) logged.record = add({"break", "break"});
  if (kept.has_reasons) compile.guard_failures_record = add({"reasons", "reasons"});
}

uint32_t Restorer::add_record(KeptRecord kept, Compile* compile, Process& process, Reader& reader) {
  const RecordType*& type = types_[{kept.kind, kept.name}];
  if (type == nullptr)
    type = &log_.record_types.emplace_back(RecordType{.kind = kept.kind, .name = kept.name});
  Record record = {.type = type, .attempt = kept.attempt};
  if (kept.payload) record.payload_size = static_cast<uint32_t>(kept.payload->size());
  if (kept.payload || !kept.fields.empty() || !kept.shape_events.empty()) {
    record.offset = reader.contents.size();
    reader.contents.push_back(std::move(kept));
  }
  const auto index = static_cast<uint32_t>(process.records.size());
  if (compile != nullptr) {
    record.compile = compile->index;
    compile->records.push_back(index);
  }
  process.records.push_back(record);
  return index;
}

}  // namespace tlview::digest
