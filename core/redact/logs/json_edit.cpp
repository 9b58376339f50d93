#include "redact/logs/json_edit.h"

#include <utility>
#include <vector>

#include "base/text.h"

namespace tlview::redact {

std::optional<std::string> edit_members(std::string_view json, const MemberEditor& edit) {
  const bool is_array = trim(json).starts_with('[');
  std::vector<JsonMember> members;
  if (!(is_array ? skim_array(json, members) : skim_object(json, members))) return std::nullopt;
  if (members.empty()) return std::string(json);

  const auto start_of = [&](const JsonMember& member) {
    return is_array ? member.value.data() : member.key.data() - 1;
  };
  const auto end_of = [](const JsonMember& member) {
    return member.value.data() + member.value.size();
  };
  std::string output(json.data(), start_of(members.front()));
  output.reserve(json.size());
  bool is_first = true;
  for (size_t i = 0; i < members.size(); ++i) {
    const std::optional<EditedMember> edited = edit(members[i]);
    if (!edited) continue;
    if (!std::exchange(is_first, false))
      output.append(end_of(members[i - 1]), start_of(members[i]));
    if (!is_array) {
      output.append(1, '"').append(edited->key);
      output.append(members[i].key.data() + members[i].key.size(), members[i].value.data());
    }
    output += edited->value;
  }
  return output.append(end_of(members.back()), json.data() + json.size());
}

}  // namespace tlview::redact
