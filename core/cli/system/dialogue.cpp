#include "cli/system/dialogue.h"

#include <optional>

#include "base/text.h"
#include "cli/system/streams.h"

namespace tlview::cli {
namespace {

// Null at the end of input.
std::optional<std::string> ask(std::string_view prompt) {
  discard_typed_input();  // what was typed before the question is no answer to it
  tell(prompt);
  std::string line;
  for (int c = std::getchar(); c != '\n'; c = std::getchar()) {
    if (c == EOF) {
      tell("\n");
      return std::nullopt;
    }
    line += static_cast<char>(c);
  }
  return std::string(trim(line));
}

}  // namespace

void tell(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

bool can_ask() { return is_terminal(stdin) && is_terminal(stderr); }

bool confirm(std::string_view question) {
  const std::string answer = lower_case(ask(concat(question, " [y/N] ")).value_or(""));
  return answer == "y" || answer == "yes";
}

Result<size_t> choose(std::string_view question, std::span<const std::string> names) {
  while (const std::optional<std::string> answer = ask(concat(question, " [1] "))) {
    for (size_t i = 0; i < names.size(); ++i) {
      if (answer->empty() || *answer == names[i] || *answer == concat(i + 1)) return i;
    }
    tell(concat("Give a number from 1 to ", names.size(), ".\n"));
  }
  return Error{"Stopped without an answer."};
}

}  // namespace tlview::cli
