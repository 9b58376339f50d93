#include <set>

#include "api/privacy/issue_text.h"
#include "api/privacy/redact.h"
#include "base/text.h"
#include "support.h"

namespace tlview::test {
namespace {

Error refusal_of(Session& session, const Json& request) {
  const Result<Json> answer = try_ask(session, request);
  REQUIRE(!answer);
  return answer.error();
}

TEST_CASE("every query has a name of its own, and refuses a field that it lacks") {
  Session session = open(artifact("graph", "x"));
  const std::vector<std::string> names = api::query_names();
  CHECK(std::set(names.begin(), names.end()).size() == names.size());
  CHECK(std::ranges::count(names, "comm_outline") == 1);
  for (const std::string& name : names) {
    const Error error = refusal_of(session, {{"query", name}, {"rnak", 3}});
    CHECK(error.message.starts_with("`rnak` is not known."));
    CHECK(error.code == ErrorCode::kBadRequest);
  }
}

TEST_CASE("a refusal has a code that says what kind it is") {
  Session session = open(artifact("graph", "x"));
  const auto code_of = [&](const Json& request) {
    return name_of(refusal_of(session, request).code);
  };
  CHECK(code_of(Json::array()) == "bad_request");
  CHECK(code_of({{"query", "brakes"}}) == "bad_request");
  CHECK(code_of({{"query", "compile"}}) == "bad_request");
  CHECK(code_of({{"query", "breaks"}, {"rank", "0"}}) == "bad_request");
  CHECK(code_of({{"query", "breaks"}, {"rank", 3}}) == "not_found");
  CHECK(code_of({{"query", "compile"}, {"key", "9/9"}}) == "not_found");
  CHECK(code_of({{"query", "artifact"}, {"name", "none"}}) == "not_found");
  CHECK(code_of({{"query", "comm"}}) == "not_logged");
  CHECK(code_of({{"query", "search"}, {"pattern", "x"}, {"after", 5000}}) == "too_large");
  CHECK(api::answer_json({{"query", "breaks"}}, {}).error().message == "No log is open.");
}

TEST_CASE("the pages of a list add up to the whole") {
  Session session = open(fixture("2.14/recompile_limit"));
  for (const auto& [query, list] : {std::pair{"recompiles", "recompiles"},
                                    {"compiles", "compiles"},
                                    {"artifacts", "artifacts"},
                                    {"guard_counts", "compiles"},
                                    {"record_kinds", "kinds"}}) {
    const Json whole = ask(session, query);
    CHECK(!whole.contains("page"));
    REQUIRE(whole[list].size() > 3);
    Json joined = Json::array();
    for (Json from = 0; !from.is_null();) {
      const Json part = ask(session, {{"query", query}, {"from", from}, {"limit", 3}});
      CHECK(part["page"]["total"] == whole[list].size());
      joined.insert(joined.end(), part[list].begin(), part[list].end());
      from = part["page"]["next"];
    }
    CHECK(joined == whole[list]);
    CHECK(ask(session, {{"query", query}, {"from", UINT64_MAX}, {"limit", UINT64_MAX}})[list]
              .empty());
  }
}

TEST_CASE("the hits of a search are paged too") {
  Session session = open(artifact("graph", "x1\nx2\nx3\nx4"));
  const Json part =
      ask(session,
          {{"query", "search"}, {"pattern", "^x"}, {"syntax", "basic"}, {"from", 1}, {"limit", 2}});
  CHECK(column(part["rows"], "text") == Json{"x2", "x3"});
  CHECK(part["page"]["next"] == 3);
}

TEST_CASE("a report on a redacted log is of the copy, and its link names the copy") {
  Session session = open(fixture("2.14/secrets"));
  api::MemoryOutput output;
  const auto redaction = session.ask(
      api::RedactRequest{.level = "source", .gzip = true, .with_report = true}, {}, &output);
  REQUIRE(static_cast<bool>(redaction));
  CHECK(!redaction->mapping);
  const std::string fingerprint = ask(output.bytes, "summary")["fingerprint"];
  CHECK(ask(session, "summary")["fingerprint"] != fingerprint);

  api::IssueTextRequest request = {*redaction->report, redaction->fingerprint, "source", "a.gz"};
  CHECK(contains(*session.ask(api::MarkdownRequest()), "CANARY"));
  CHECK(!contains(api::answer(request)->text, "CANARY"));
  CHECK(api::answer(request)->link == "#v=1&log=" + fingerprint);
  request.gist = "https://gist.github.com/a/1)";
  CHECK(contains(api::answer(request)->text, "in [a gist](https://gist.github.com/a/1%29), "));
}

}  // namespace
}  // namespace tlview::test
