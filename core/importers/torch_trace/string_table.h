#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/json_reader.h"
#include "store/log.h"

namespace tlview::torch_trace {

constexpr std::string_view kUnknownFile = "(unknown file)";
constexpr size_t kMaxStackFrames = 100'000;

// A process's file names, which its stacks refer to by number.
class StringTable {
 public:
  explicit StringTable(StringPool& pool) : pool_(pool) {}

  // Takes the body of a `str` record.
  void define(JsonValue definition);
  // Whether a process that has these strings cannot also have made `definition`.
  bool conflicts_with(JsonValue definition) const;

  // A forked child goes on numbering where its parent had got to, and uses the parent's strings.
  bool could_descend_from(const StringTable& parent) const;
  void inherit(const StringTable& parent);
  bool may_be_forked() const { return !strings_.contains(0); }
  // Whether strings were defined before the first that it has.
  bool lacks_beginning() const { return may_be_forked() && lowest_ > 0; }

  std::vector<std::string_view> all() const;
  // Empty past kMaxStackFrames.
  Stack read_stack(JsonValue frames) const;

 private:
  StringPool& pool_;
  std::unordered_map<int64_t, std::string_view> strings_;
  int64_t lowest_ = 0;
};

}  // namespace tlview::torch_trace
