#include "cli/schema.h"

#include "api/common/version.h"

namespace tlview::cli {

Json Schema::typed(const char* type, const char* key, Json value) {
  Json schema = {{"type", type}};
  if (key != nullptr) schema[key] = std::move(value);
  return schema;
}

Json Schema::nullable(Json schema) {
  if (!schema.contains("anyOf")) schema = {{"anyOf", Json::array({std::move(schema)})}};
  schema["anyOf"].push_back(typed("null"));
  return schema;
}

Json Schema::new_object(std::string_view description) {
  Json object = {{"type", "object"}, {"properties", Json::object()}, {"required", Json::array()}};
  if (!description.empty()) object["description"] = description;
  return object;
}

void Schema::add_field(Json& object, std::string_view key, std::string_view description,
                       Json schema, bool is_optional) {
  if (!description.empty()) schema["description"] = description;
  object["properties"][std::string(key)] = std::move(schema);
  if (!is_optional) object["required"].push_back(key);
}

// Its definition leaves the version optional, since one answer may also be part of another.
Json Schema::versioned(Json reference, std::string_view title) {
  definitions_[std::string(title)]["properties"]["schema"] =
      typed("integer", "enum", Json::array({api::kVersion.schema}));
  reference["required"] = Json::array({"schema"});
  return reference;
}

}  // namespace tlview::cli
