#pragma once

#include "api/common/output.h"
#include "api/session.h"
#include "base/json.h"
#include "base/result.h"

namespace tlview::api {

// What a query may need beside its request.
struct Means {
  Session* session = nullptr;
  std::string_view bytes = {};
  Output* output = nullptr;
};

// Answers an object that has `query`, the request's fields and, if it is about a log, those of its
// Scope. The answer is JSON text, unless the query's is bytes.
Result<std::string> answer_json(const Json& json, const Means& means);

// In the order of the registry.
std::vector<std::string> query_names();

}  // namespace tlview::api
