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

// All that does not depend on the query, so that its code is there once.
struct Call {
  const Means& means;
  FieldReader reader = {};
  FieldReader::Members members;
  Scope scope = {};
  Result<std::string> outcome = std::string();

  Call(const Json& json, const Means& given) : means(given), members(reader, json) {}

  // After the request's own fields. False if it cannot be answered.
  bool finish_reading(bool needs_log) {
    Heading heading;
    members.read(heading);
    if (needs_log) members.read(scope);
    members.finish();
    if (needs_log && means.session == nullptr) refuse(bad_request("No log is open."));
    if (const Status read = reader.status(); !read) refuse(read.error());
    return static_cast<bool>(outcome);
  }

  void refuse(const Error& error) { outcome.fail(error); }
  void respond(Result<std::string> bytes) { outcome = std::move(bytes); }

  template <HasFields Answer>
  void respond(const Result<Answer>& result) {
    result ? void(*outcome = write_answer(*result)) : refuse(result.error());
  }
};

template <typename Request>
void read_and_answer(Call& call) {
  Request request;
  call.members.read(request);
  if (!call.finish_reading(NeedsLog<Request>)) return;
  if constexpr (NeedsLog<Request>) {
    call.respond(call.means.session->ask(request, call.scope, call.means.output));
  } else if constexpr (TakesBytes<Request>) {
    call.respond(answer(request, call.means.bytes));
  } else {
    call.respond(answer(request));
  }
}

struct Handler {
  std::string_view title;
  void (*run)(Call&);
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
    if (query_name(handler.title) != query) continue;
    Call call(json, means);
    handler.run(call);
    return std::move(call.outcome);
  }
  return bad_request(concat("There is no query called ", code(query), "."));
}

std::vector<std::string> query_names() {
  return map_each(kHandlers, [](const Handler& handler) { return query_name(handler.title); });
}

}  // namespace tlview::api
