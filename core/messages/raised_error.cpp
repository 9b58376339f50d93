#include "messages/raised_error.h"

#include <algorithm>

#include "base/text.h"
#include "messages/traceback.h"

namespace tlview {

bool starts_raised_error(std::string_view line) {
  const std::string_view name = before(line, ":");
  const bool is_compilers = name.starts_with("torch._dynamo.exc.") ||
                            name.starts_with("torch._inductor.exc.") ||
                            name.starts_with("torch.fx.experimental.symbolic_shapes.");
  return is_compilers && name.size() != line.size() &&
         std::ranges::all_of(after_last(name, "."), is_word_char);
}

bool ends_raised_error(std::string_view line) {
  return line.starts_with("Set TORCH") || line.starts_with("You can suppress this exception");
}

bool chains_tracebacks(std::string_view line) {
  return line.starts_with("During handling of the above exception") ||
         line.starts_with("The above exception was the direct cause");
}

std::optional<RaisedError> RaisedError::parse(std::string_view text) {
  std::string_view message;
  bool is_open = false;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (ends_raised_error(line) || chains_tracebacks(line)) {
      is_open = false;
    } else if (is_open) {
      message = {message.data(), line.data() + line.size()};
    } else if (starts_raised_error(line)) {
      message = line;
      is_open = true;
    }
  }
  if (message.empty()) return std::nullopt;
  constexpr std::string_view kUserCode = "\nfrom user code:";
  return RaisedError{.type = after_last(before(message, ":"), "."),
                     .reason = trim(before(after(message, ":"), kUserCode)),
                     .user_stack = parse_traceback(after(message, kUserCode))};
}

}  // namespace tlview
