#include <algorithm>

#include "base/text.h"
#include "base/wording.h"
#include "cli/command.h"

namespace tlview::cli {
namespace {

// tlparse's directories begin with "-_", and tlview's for artifacts of no compile too.
bool is_option(std::string_view word) {
  return word.size() > 1 && word.starts_with('-') && !word.starts_with("-_");
}

const Option* find_option(const Command& command, std::string_view name) {
  const auto option = std::ranges::find_if(
      command.options, [&](const Option& each) { return each.name == name || each.alias == name; });
  return option == command.options.end() ? nullptr : &*option;
}

// "-pi" is "-p -i", and "-oDIR" is "-o=DIR".
void separate_short_options(const Command& command, std::vector<std::string>& words, size_t at) {
  const std::string word = words[at];
  const std::string first = word.substr(0, 2);
  const Option* option = find_option(command, first);
  if (option == nullptr || word.size() == 2 || word[2] == '=') return;
  const bool is_switch = option->value.empty();
  words[at] = is_switch ? first : concat(first, '=', word.substr(2));
  if (is_switch) words.insert(words.begin() + static_cast<ptrdiff_t>(at) + 1, '-' + word.substr(2));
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

Result<std::optional<uint64_t>> Arguments::number(std::string_view option, uint64_t most) const {
  const std::optional<std::string> text = value(option);
  const std::optional<uint64_t> number = parse_integer<uint64_t>(text.value_or(""));
  if (!text || (number && *number <= most)) return number;
  return Error{concat(option, " takes a number from 0 ",
                      most < UINT32_MAX ? concat("to ", most) : "up", ", not ", code(*text), ".")};
}

Result<Arguments> parse_arguments(const Command& command, std::span<const std::string> given) {
  std::vector<std::string> words(given.begin(), given.end());
  Arguments arguments;
  for (size_t at = 0; at < words.size(); ++at) {
    const bool ends_options = words[at] == "--";
    if (ends_options || (command.options_come_first && !is_option(words[at]))) {
      const auto rest = std::span(words).subspan(ends_options ? at + 1 : at);
      arguments.operands.insert(arguments.operands.end(), rest.begin(), rest.end());
      break;
    }
    if (!is_option(words[at])) {
      arguments.operands.push_back(words[at]);
      continue;
    }
    if (words[at] == "--help" || (words[at] == "-h" && find_option(command, "-h") == nullptr)) {
      arguments.options.emplace("--help", "");
      break;
    }
    separate_short_options(command, words, at);
    const std::string& word = words[at];
    const std::string_view name = before(word, "=");
    const Option* option = find_option(command, name);
    if (option == nullptr) {
      return Error{
          concat(command.name, " has no option ", name, ". See tlview ", command.name, " --help")};
    }
    const bool is_attached = name.size() < word.size();
    if (option->value.empty()) {
      if (is_attached) return Error{concat(name, " takes no value.")};
      arguments.options.emplace(option->name, "");
    } else if (is_attached) {
      arguments.options.emplace(option->name, after(word, "="));
    } else if (++at < words.size()) {
      arguments.options.emplace(option->name, words[at]);
    } else {
      return Error{concat(name, " needs a value: ", name, ' ', option->value)};
    }
  }
  return arguments;
}

}  // namespace tlview::cli
