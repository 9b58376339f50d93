#include "messages/source_name.h"

#include <algorithm>

#include "base/text.h"
#include "messages/brackets.h"

namespace tlview {
namespace {

// Removes `opening`, a name and "']", and returns the name.
std::optional<std::string_view> consume_key(std::string_view& text, std::string_view opening) {
  if (text.empty() || text.front() != opening.front() || !begins(text, opening))
    return std::nullopt;
  const size_t end = text.find('\'', opening.size());
  if (end == kNotFound || !text.substr(end).starts_with("']")) return std::nullopt;
  const std::string_view key = text.substr(opening.size(), end - opening.size());
  text.remove_prefix(end + 2);
  return key;
}

// Dynamo reaches other modules' globals through an alias: __import_torch_dot_nn.
std::string variable_name(std::string_view name) {
  return consume(name, "__import_") ? replace_all(name, "_dot_", ".") : std::string(name);
}

std::optional<std::string_view> consume_attribute(std::string_view& text) {
  for (const std::string_view opening :
       {"._modules['", "._parameters['", "._buffers['", ".__dict__['"}) {
    if (const auto key = consume_key(text, opening)) return key;
  }
  return std::nullopt;
}

// Dynamo guards a NumPy array through the tensor that it makes of it.
std::string without_numpy_wrappers(std::string_view text) {
  constexpr std::string_view kWrapper = "___from_numpy(";
  std::string plain;
  for (size_t at = 0; (at = text.find(kWrapper)) != kNotFound;) {
    plain += text.substr(0, at);
    text.remove_prefix(at + kWrapper.size());
    const size_t end = std::min(find_outermost(text, ")"), text.size());
    plain += text.substr(0, end);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return concat(plain, text);
}

}  // namespace

std::string readable_source(std::string_view expression) {
  std::string readable;
  while (!expression.empty()) {
    std::optional<std::string_view> key;
    if (readable.empty() || !is_word_char(readable.back())) {
      key = consume_key(expression, "L['");
      if (!key) key = consume_key(expression, "G['");
    }
    if (key) {
      readable += variable_name(*key);
    } else if (const auto attribute = consume_attribute(expression)) {
      const bool is_index = std::ranges::all_of(*attribute, is_digit);
      readable += is_index ? concat('[', *attribute, ']') : concat('.', *attribute);
    } else {
      readable += expression.front();
      expression.remove_prefix(1);
    }
  }
  return without_numpy_wrappers(readable);
}

}  // namespace tlview
