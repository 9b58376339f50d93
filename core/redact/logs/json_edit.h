#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/json_skim.h"

namespace tlview::redact {

// Gives the member to write in place of one, as JSON; nothing leaves it out. In an array the key is
// empty and stays so.
struct EditedMember {
  std::string key;
  std::string value;
};
using MemberEditor = std::function<std::optional<EditedMember>(const JsonMember& member)>;

// Rewrites an object or array member by member, keeping the spacing. Nothing if it is not valid
// JSON.
std::optional<std::string> edit_members(std::string_view json, const MemberEditor& edit);

// The same where keys stay as they are, and `edit` gives only a value.
template <typename Edit>
std::optional<std::string> edit_values(std::string_view json, const Edit& edit) {
  return edit_members(json, [&](const JsonMember& member) -> std::optional<EditedMember> {
    std::optional<std::string> value(edit(member));
    if (!value) return std::nullopt;
    return EditedMember{std::string(member.key), std::move(*value)};
  });
}

}  // namespace tlview::redact
