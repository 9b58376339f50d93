#include "importers/torch_logs/record_keeper.h"

#include <algorithm>

namespace tlview::torch_logs {
namespace {

constexpr uint64_t kMaxRunBytes = uint64_t{32} << 20U;
constexpr size_t kMaxOpenRuns = 64;

// Past this, a message is cut short. It would take a million lines of one graph.
uint32_t limited(uint64_t bytes) {
  return static_cast<uint32_t>(std::min<uint64_t>(bytes, 2'000'000'000));
}

}  // namespace

const RecordType* RecordKeeper::type_called(std::string_view name) {
  if (const auto found = types_.find(name); found != types_.end()) return found->second;
  const std::string_view kept = log_.strings.intern(name);
  return types_[std::string(name)] =
             &log_.record_types.emplace_back(RecordType{.kind = kept, .name = kept});
}

uint32_t RecordKeeper::add_without_payload(std::string_view kind, const Message& message,
                                           Compile* compile) {
  const auto index = static_cast<uint32_t>(process_.records.size());
  process_.records.push_back({.type = type_called(kind),
                              .offset = message.offset,
                              .size = limited(message.end - message.offset),
                              .line = message.line,
                              .compile = compile != nullptr ? compile->index : kNoIndex,
                              .attempt = message.attempt,
                              .has_attempt = true});
  if (compile != nullptr) compile->records.push_back(index);
  return index;
}

uint32_t RecordKeeper::add_artifact(const Message& message, Compile* compile) {
  // A run takes in every message of its option that lies within it.
  std::erase_if(runs_, [&](const Run& run) { return run.tag == message.tag; });
  const uint32_t index = add_without_payload(record_name(message), message, compile);
  process_.records[index].payload_size =
      limited(message.text_bytes - 1 - heading_size(message.text));
  return index;
}

void RecordKeeper::begin_run(const Message& message, Compile* compile) {
  const uint32_t index = add_artifact(message, compile);
  if (runs_.size() == kMaxOpenRuns) runs_.erase(runs_.begin());
  runs_.push_back({message.tag, index});
}

void RecordKeeper::add_to_run(const Message& message, Compile* compile) {
  if (const auto run = std::ranges::find(runs_, message.tag, &Run::tag); run != runs_.end()) {
    Record& record = process_.records[run->record];
    if (process_.compile_of(record) == compile && record.attempt == message.attempt &&
        message.end - record.offset <= kMaxRunBytes) {
      record.size = limited(message.end - record.offset);
      record.payload_size += limited(message.text_bytes);
      return;
    }
  }
  begin_run(message, compile);
}

}  // namespace tlview::torch_logs
