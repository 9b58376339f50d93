#include "messages/guard.h"

#include "base/text.h"
#include "messages/guard_parsers.h"
#include "messages/guard_text.h"
#include "messages/source_name.h"

namespace tlview {

std::vector<std::string_view> split_arguments(std::string_view arguments) {
  std::vector<std::string_view> parts;
  while (!trim(arguments).empty()) {
    const size_t end = find_outermost(arguments, ",");
    parts.push_back(trim(arguments.substr(0, end)));
    arguments.remove_prefix(end == kNotFound ? arguments.size() : end + 1);
  }
  return parts;
}

std::vector<std::string_view> call_arguments(std::string_view text, std::string_view function) {
  if (!consume(text, function) || !consume(text, "(")) return {};
  return split_arguments(text.substr(0, find_outermost(text, ")")));
}

std::optional<std::string> class_name(std::string_view repr) {
  const std::string_view name = before(after(repr, " '"), "'>");
  if (name.empty()) return std::nullopt;
  return std::string(after_last(name, "."));
}

std::vector<Guard> parse_guard(std::string_view check) {
  const std::string readable = readable_source(check);
  for (const auto parse :
       {parse_tensor_guard, parse_state_guard, parse_object_guard, parse_comparison_guard}) {
    if (std::vector<Guard> guards = parse(readable); !guards.empty()) return guards;
  }
  return one_guard(Guard::Kind::kRaw, "", "", readable);
}

}  // namespace tlview
