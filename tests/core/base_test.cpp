#include <doctest/doctest.h>

#include <random>

#include "base/json_reader.h"
#include "base/json_skim.h"
#include "base/md5.h"
#include "base/text.h"
#include "base/wording.h"

using namespace tlview;

TEST_CASE("MD5 gives the values of RFC 1321, however the input is split") {
  CHECK(md5_hex("") == "d41d8cd98f00b204e9800998ecf8427e");
  CHECK(md5_hex("message digest") == "f96b697d7cb7938d525a2f31aaf161d0");
  Md5 hash;
  for (int i = 0; i < 8; ++i) hash.add("1234567890");
  CHECK(hash.hex() == "57edf4a22be3c955ac49da2e2107b67a");
}

TEST_CASE("times, sizes and lists are worded for people") {
  CHECK(format_seconds(0.000085) == "85 µs");
  CHECK(format_seconds(0.9996) == "1.0 s");
  CHECK(format_seconds(59.97) == "1 min 0 s");
  CHECK(format_seconds(7300) == "2 h 1 min");
  CHECK(format_bytes(999'999) == "1.0 MB");
  CHECK(count_of(1'200'000, "record") == "1,200,000 records");
  CHECK(list_of({"a", "b", "c"}, 3) == "a, b and c");
  CHECK(list_of({"a", "b", "c", "d"}, 2) == "a, b and 2 more");
  CHECK(code("a`b\nc") == "`a'b c`");
  CHECK(shorten("aé", 2) == "a…");
}

TEST_CASE("the vector searches agree with the standard library's") {
  std::mt19937 random(21);
  const auto text_of = [&](size_t most) {
    std::string text(random() % most, ' ');
    for (char& c : text) c = "aab\xE9"[random() % 4];
    return text;
  };
  for (int round = 0; round < 5000; ++round) {
    const std::string text = text_of(80);
    const std::string part = text_of(7);
    const size_t from = random() % 90;
    REQUIRE(find_text(text, part) == text.find(part));
    REQUIRE(find_any(text, part, from) == text.find_first_of(part, from));
  }
}

TEST_CASE("skimming cuts an object into members as written") {
  std::vector<JsonMember> members;
  REQUIRE(skim_object(R"({"a": {"b": [1, -2.5e+3, NaN, -Infinity]}, "c" :"}\\", "d": null} )",
                      members));
  REQUIRE(members.size() == 3);
  CHECK(members[0].value == R"({"b": [1, -2.5e+3, NaN, -Infinity]})");
  CHECK(members[1].key == "c");
  CHECK(decode_string(members[1].value) == "}\\");
}

TEST_CASE("skimming says how and where an object is bad") {
  using enum SkimOutcome::Kind;
  std::vector<JsonMember> members;
  CHECK(skim_object(R"({"a": [1, 2)", members).kind == kCutShort);
  CHECK(skim_object(R"({"a": "text)", members).kind == kCutShort);
  CHECK(skim_object(R"({"a": 1} x)", members).kind == kInvalid);
  CHECK(skim_object(R"({"a": 1,})", members).kind == kInvalid);
  CHECK(skim_object(R"({"a": oops})", members).position == 6);
  CHECK(skim_object("{\"a\": " + std::string(100'000, '['), members).kind == kTooDeep);
}

TEST_CASE("skimming finds the end of any string, wherever its escapes fall") {
  std::mt19937 random(1);
  std::vector<JsonMember> members;
  for (int round = 0; round < 2000; ++round) {
    std::string text(random() % 70, ' ');
    for (char& c : text) c = "\"\\\\ab"[random() % 5];
    const std::string escaped = replace_all(replace_all(text, "\\", "\\\\"), "\"", "\\\"");
    const std::string json = concat(R"({"s": ")", escaped, R"(", "padding": "0123456789abcdef"})");
    REQUIRE(skim_object(json, members));
    REQUIRE(members.size() == 2);
    REQUIRE(decode_string(members[0].value) == text);
  }
}

TEST_CASE("a document takes what Python writes and the standard forbids") {
  const JsonDocument document(
      R"({"nan": NaN, "text": "NaN \udc80 \ud83d\ude00", "big": 123456789012345678901234567890, "n": 3})");
  CHECK(!document.root()["nan"]);
  CHECK(document.root()["text"].string() == "NaN ? 😀");
  CHECK(document.root()["big"].text() == "123456789012345678901234567890");
  CHECK(document.root()["n"].integer() == 3);
  CHECK(document.root()["n"]["missing"].string().empty());
}
