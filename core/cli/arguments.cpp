#include <algorithm>

#include "base/text.h"
#include "cli/command.h"

namespace tlview::cli {
namespace {

// tlparse's directories begin with "-_", and tlview's for artifacts of no compile too.
bool is_option(std::string_view word) {
  return word.size() > 1 && word.starts_with('-') && !word.starts_with("-_");
}

}  // namespace

std::vector<std::string> Arguments::values(std::string_view option) const {
  std::vector<std::string> values;
  for (auto [at, end] = options.equal_range(option); at != end; ++at) values.push_back(at->second);
  return values;
}

std::optional<std::string> Arguments::value(std::string_view option) const {
  return has(option) ? std::optional(values(option).back()) : std::nullopt;
}

Result<Arguments> parse_arguments(const Command& command, std::span<const std::string> words) {
  Arguments arguments;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "--") {
      arguments.operands.insert(arguments.operands.end(), word + 1, words.end());
      break;
    }
    if (!is_option(*word) && command.options_come_first) {
      arguments.operands.assign(word, words.end());
      break;
    }
    if (!is_option(*word)) {
      arguments.operands.push_back(*word);
      continue;
    }
    if (*word == "--help" || *word == "-h") {
      arguments.options.emplace("--help", "");
      break;
    }
    const std::string_view name = before(*word, "=");
    const auto option = std::ranges::find_if(command.options, [&](const Option& each) {
      return each.name == name || each.alias == name;
    });
    if (option == command.options.end()) {
      return Error{
          concat(command.name, " has no option ", name, ". See tlview ", command.name, " --help")};
    }
    const bool is_attached = name.size() < word->size();
    if (option->value.empty()) {
      if (is_attached) return Error{concat(name, " takes no value.")};
      arguments.options.emplace(option->name, "");
    } else if (is_attached) {
      arguments.options.emplace(option->name, after(*word, "="));
    } else if (++word != words.end()) {
      arguments.options.emplace(option->name, *word);
    } else {
      return Error{concat(name, " needs a value: ", name, ' ', option->value)};
    }
  }
  return arguments;
}

}  // namespace tlview::cli
