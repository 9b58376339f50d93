#pragma once

#include <string>
#include <unordered_map>

#include "redact/logs/json_edit.h"
#include "redact/text/memo.h"
#include "redact/text/text_filter.h"

namespace tlview::redact {

// Passes every key, string and constant in a process's JSON through a filter, each as what it is:
// a path, a source line, a message, a name. Strings are decoded first, and JSON inside them is
// followed, so text is matched however often it was escaped.
class FieldRewriter {
 public:
  explicit FieldRewriter(TextFilter& filter) : filter_(filter), memo_(filter.tally()) {}

  // `key` is what the value is filed under. Nothing if it is not an object or array, or is invalid.
  std::optional<std::string> rewrite(std::string_view key, std::string_view json) {
    return container(key, json, Context::kCode, 0);
  }
  // One member of a record's top level.
  std::optional<EditedMember> rewrite_member(std::string_view key, std::string_view json) {
    return member({key, json}, {}, Context::kKey, Context::kCode, 0);
  }
  // The body of a `str` record, which later stacks refer to.
  std::string rewrite_definition(std::string_view json);

 private:
  struct Remembered {
    std::optional<EditedMember> member;

    size_t heap_bytes() const { return member ? member->key.size() + member->value.size() : 0; }
  };

  std::optional<std::string> container(std::string_view key, std::string_view json, Context context,
                                       int depth);
  std::optional<EditedMember> member(const JsonMember& member, std::string_view file,
                                     Context key_context, Context context, int depth);
  std::optional<std::string> value(std::string_view key, std::string_view json,
                                   std::string_view file, Context context, int depth);
  std::optional<std::string> string(std::string_view key, const std::string& text,
                                    std::string_view file, Context context, int depth);
  std::string lines(std::string_view json);
  std::string file_of(std::string_view object) const;

  TextFilter& filter_;
  std::unordered_map<int64_t, std::string> files_;
  Memo<Remembered> memo_;
};

// How to treat the text of an artifact, or of a field, with this name.
Context context_for(std::string_view name, Context around);

}  // namespace tlview::redact
