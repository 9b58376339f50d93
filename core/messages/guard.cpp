#include "messages/guard.h"

#include "base/text.h"
#include "messages/guard_parsers.h"
#include "messages/readable.h"

namespace tlview {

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
