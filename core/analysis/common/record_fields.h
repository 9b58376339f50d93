#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "store/log.h"

namespace tlview {

// The fields of one record, by name. One that is missing reads as empty.
class RecordFields {
 public:
  RecordFields(const Process& process, const Record& record)
      : reader_(*process.reader), fields_(reader_.fields(record)) {}

  std::string text(std::string_view name) const {
    const auto found = std::ranges::find(fields_, name, &Field::name);
    return found != fields_.end() ? found->value : std::string();
  }
  Stack stack(std::string_view name) const {
    const auto found = std::ranges::find(fields_, name, &Field::name);
    return found != fields_.end() ? reader_.stack(*found) : Stack();
  }

 private:
  const RecordReader& reader_;
  std::vector<Field> fields_;
};

// Older releases leave the user's stack empty outside Dynamo.
inline Frame place_in(const Stack& user_stack, const Stack& stack) {
  return most_telling_frame(user_stack.empty() ? stack : user_stack);
}

}  // namespace tlview
