#include "gist/gist.h"

#include "io/gist_part.h"
#include "support.h"

namespace tlview::test {
namespace {

Json ask_about_gist(const Json& request, std::string_view bytes = {}) {
  const Result<std::string> answer = api::answer_json(request, {.bytes = bytes});
  return answer ? Json::parse(*answer) : Json(answer.error().message);
}

TEST_CASE("the parts of a gist read the same wherever chunks end") {
  const std::string text = fixture("2.4/graph_breaks");
  const size_t cut = 20'000;  // past the head that the intake takes whole, and padded
  const std::string parts =
      write_gist_part(text.substr(0, cut), 1, 2) + write_gist_part(text.substr(cut), 2, 2);
  Session plain = open(text);
  for (const size_t size : {1, 7, 4096}) {
    Session packed = open(parts, [size] { return size; });
    CHECK(everything(packed) == everything(plain));
  }
}

TEST_CASE("a gist is secret, and what the page packs can be read back") {
  const std::string text = fixture("2.4/failure");
  const Json packed = ask_about_gist({{"query", "gist_pack"}, {"fingerprint", "f00d"}}, gzip(text));
  CHECK(packed["public"] == false);
  const std::string part = packed["files"]["tlview-log.part-001-of-001.txt"]["content"];
  CHECK(ask(part, "failures") == ask(text, "failures"));
}

TEST_CASE("a log too large for a gist is refused") {
  const Result<Json> packed = gist::pack(std::string(gist::kMaxBytes + 1, 'x'), "");
  REQUIRE(!packed);
  CHECK(packed.error().message.find("over the 100.0 MB") != std::string::npos);
}

TEST_CASE("only the page of a gist has an id") {
  CHECK(gist::id_in("https://gist.github.com/octocat/6cad3268?x=1") == "6cad3268");
  for (const char* other :
       {"https://gist.github.com/", "https://gist.github.com/octocat",
        "https://gist.github.com/octocat/../user", "https://gist.github.com.example/6cad3268",
        "https://gist.github.com/octocat/6cad3268/raw/a.log"}) {
    CHECK(ask_about_gist({{"query", "gist_id"}, {"url", other}})["id"].is_null());
  }
}

TEST_CASE("a rate limit is worded from the headers and the caller's clock") {
  const Json request = {
      {"query", "gist_refusal"},
      {"action", "read"},
      {"status", 403},
      {"headers", {{"x-ratelimit-remaining", "0"}, {"x-ratelimit-reset", "1600"}}},
      {"now", 1000.5}};
  CHECK(ask_about_gist(request)["message"] ==
        "GitHub's rate limit is reached. Try again in 10 minutes.");
}

}  // namespace
}  // namespace tlview::test
