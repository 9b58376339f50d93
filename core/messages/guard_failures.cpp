#include "messages/guard_failures.h"

#include "base/json_reader.h"
#include "base/text.h"

namespace tlview {

GuardFailure parse_guard_failure(std::string_view reason) {
  const size_t end = reason.find_first_not_of("0123456789/!_");
  if (end == 0 || end == kNotFound || reason[end] != ':') return {{}, trim(reason)};
  return {reason.substr(0, end), trim(reason.substr(end + 1))};
}

std::vector<GuardFailure> read_guard_failures(std::string_view payload, StringPool& strings) {
  std::vector<GuardFailure> failures;
  const auto add = [&](std::string_view reason) {
    const GuardFailure failure = parse_guard_failure(reason);
    failures.push_back({strings.intern(failure.earlier_id), strings.intern(failure.text)});
  };
  const JsonDocument document(payload.starts_with('[') ? payload : "");
  if (!document.root().is_array()) add(payload);
  for (const JsonValue reason : document.root().items()) add(reason.string());
  return failures;
}

}  // namespace tlview
