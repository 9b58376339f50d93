#include "base/json.h"

#include "base/json_skim.h"
#include "base/text.h"

namespace tlview {

std::string to_text(const Json& json, int indent) {
  return json.dump(indent, ' ', true, Json::error_handler_t::replace);
}

Json parse_request(std::string_view text) {
  std::vector<JsonMember> members;
  const std::string padded = concat(' ', trim(text));  // a skim may look back one byte
  const bool is_sound = static_cast<bool>(skim_start(std::string_view(padded).substr(1), members));
  return Json::parse(is_sound ? text : std::string_view(), nullptr, /*allow_exceptions=*/false);
}

}  // namespace tlview
