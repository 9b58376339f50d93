#pragma once

#include <optional>
#include <string_view>

#include "analysis/artifacts/artifacts.h"
#include "analysis/artifacts/attachments.h"
#include "analysis/common/finding.h"
#include "analysis/summary/gaps.h"
#include "base/json.h"

// The objects that appear in the answers to several queries.
namespace tlview {

// Null for an empty frame.
Json to_json(const Frame& frame);
Json to_json(const Compile* compile);
Json to_json(const Artifact& artifact);
Json to_json(Severity severity);
Json to_json(const Finding& finding);
Json to_json(const Field& field);
Json to_json(const LoggedLink& link);
Json to_json(const Gap& gap);
// Null for one with no view.
Json to_json(const Target& target);

Json id_or_null(const Compile* compile);
// The name of one of the compile's artifacts.
Json name_or_null(const Compile& compile, const Record* record);
Json text_or_null(std::string_view text);
// To the microsecond.
Json seconds_or_null(std::optional<double> seconds);

template <typename T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

template <typename Range, typename Convert>
Json to_array(const Range& items, Convert convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

template <typename Range>
Json to_array(const Range& items) {
  return to_array(items, [](const auto& item) { return to_json(item); });
}

}  // namespace tlview
