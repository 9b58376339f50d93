#pragma once

#include <optional>
#include <string_view>

#include "store/frame.h"

namespace tlview {

// One of the compiler's exceptions, as Python prints it under a traceback.
struct RaisedError {
  std::string_view type;  // the class's bare name
  std::string_view reason;
  Stack user_stack;  // of the code that was being traced, if the message has it

  // The last in `text`, which is the one that reached the program.
  static std::optional<RaisedError> parse(std::string_view text);
};

// Whether `line` is the first of such an exception: "torch._dynamo.exc.Unsupported: ...".
bool starts_raised_error(std::string_view line);
// Whether it is the advice that Dynamo puts after every one.
bool ends_raised_error(std::string_view line);
// Whether it says that the next traceback follows from the one before.
bool chains_tracebacks(std::string_view line);

}  // namespace tlview
