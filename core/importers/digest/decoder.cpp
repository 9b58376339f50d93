#include "importers/digest/decoder.h"

namespace tlview::digest {

Entry EntryDecoder::decode(JsonValue line) {
  for (const JsonValue text : line["strings"].items())
    strings_.push_back(log_.strings.intern(text.string()));
  for (const JsonValue frames : line["stacks"].items()) {
    Stack stack;
    read(frames, stack);
    const Stack*& kept = shared_[identity_of(stack)];
    if (kept == nullptr) kept = &log_.stacks.emplace_back(std::move(stack));
    stacks_.push_back(kept);
  }
  Entry entry;
  read(line, entry);
  return entry;
}

bool EntryDecoder::expect(bool holds, std::string_view fault) {
  if (!holds && fault_.empty()) fault_ = fault;
  return holds;
}

std::optional<size_t> EntryDecoder::index_below(size_t end, JsonValue json,
                                                std::string_view fault) {
  const int64_t index = json.integer().value_or(-1);
  if (!expect(index >= 0 && std::cmp_less(index, end), fault)) return std::nullopt;
  return static_cast<size_t>(index);
}

}  // namespace tlview::digest
