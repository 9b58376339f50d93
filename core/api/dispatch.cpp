#include "api/dispatch.h"

#include <array>

#include "api/common/version.h"
#include "api/queries.h"
#include "base/field_reader.h"
#include "base/json_members.h"
#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview::api {
namespace {

struct Heading {
  TL_OBJECT(Heading);
  TL_FIELD(Text, query);
};

template <typename Answer>
Result<std::string> to_bytes(Result<Answer> result) {
  if constexpr (HasFields<Answer>) {
    if (!result) return result.error();
    return write_answer(*result);
  } else {
    return result;
  }
}

template <typename Request>
Result<std::string> read_and_answer(const Json& json, const Means& means) {
  Heading heading;
  Request request;
  [[maybe_unused]] Scope scope;
  FieldReader reader;
  if constexpr (NeedsLog<Request>) {
    reader.read_object(json, heading, request, scope);
  } else {
    reader.read_object(json, heading, request);
  }
  if (const Status read = reader.status(); !read) return read.error();
  if constexpr (NeedsLog<Request>) {
    if (means.session == nullptr) return bad_request("No log is open.");
    return to_bytes(means.session->ask(request, scope, means.output));
  } else if constexpr (TakesBytes<Request>) {
    return to_bytes(answer(request, means.bytes));
  } else {
    return to_bytes(answer(request));
  }
}

struct Handler {
  std::string_view title;
  Result<std::string> (*run)(const Json&, const Means&);
};

template <typename... Requests>
constexpr auto handlers_of(QueryList<Requests...> /*queries*/) {
  return std::array{Handler{Requests::kTitle, read_and_answer<Requests>}...};
}

constexpr auto kHandlers = handlers_of(Queries());

}  // namespace

Result<std::string> answer_json(const Json& json, const Means& means) {
  const std::string query = text_member(json, "query");
  if (query.empty()) return bad_request("A request must be a JSON object with a `query`.");
  for (const Handler& handler : kHandlers) {
    if (query_name(handler.title) == query) return handler.run(json, means);
  }
  return bad_request(concat("There is no query called ", code(query), "."));
}

std::vector<std::string> query_names() {
  return map_each(kHandlers, [](const Handler& handler) { return query_name(handler.title); });
}

}  // namespace tlview::api
