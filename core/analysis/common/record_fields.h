#pragma once

#include <string>
#include <vector>

#include "base/json_reader.h"
#include "base/ranges.h"
#include "store/log.h"

namespace tlview {

// The fields of one record, by name. One that is missing reads as empty.
class RecordFields {
 public:
  RecordFields(const Process& process, const Record& record)
      : reader_(*process.reader), fields_(reader_.fields(record)) {}

  std::string text(std::string_view name) const {
    const Field* found = find_by(fields_, name, &Field::name);
    return found != nullptr ? found->value : std::string();
  }
  Stack stack(std::string_view name) const {
    const Field* found = find_by(fields_, name, &Field::name);
    return found != nullptr ? reader_.stack(*found) : Stack();
  }

 private:
  const RecordReader& reader_;
  std::vector<Field> fields_;
};

inline std::vector<std::string> texts_in_array(std::string_view json) {
  const JsonDocument array(json);
  return map_each(array.root().items(), &JsonValue::text);
}

// Older releases leave the user's stack empty outside Dynamo.
inline Frame place_in(const Stack& user_stack, const Stack& stack) {
  return most_telling_frame(user_stack.empty() ? stack : user_stack);
}

}  // namespace tlview
