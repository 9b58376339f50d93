#include "base/fields.h"

#include "base/field_reader.h"
#include "base/json_writer.h"
#include "support.h"

namespace tlview::test {
namespace {

struct Corner {
  TL_OBJECT(Corner);
  TL_FIELD(uint16_t, x);
  TL_OPTIONAL(bool, is_round);
};

struct Drawing {
  TL_OBJECT(Drawing, "It has a field of each kind.");
  TL_FIELD(Text, title);
  TL_INLINE(Corner, origin);
  TL_FIELD(TextOrNull, note);
  TL_FIELD(std::optional<Seconds>, seconds);
  TL_FIELD(Omitted<int64_t>, offset);
  TL_FIELD(std::vector<Corner>, corners);
  TL_FIELD(Keyed<double>, weights);
  TL_FIELD(ErrorCode, code);
  TL_FIELD(Json, extra);
};

Json drawing() {
  return Json::parse(R"({"title": "a", "x": 1, "is_round": true, "note": null, "seconds": 0.25,
      "corners": [{"x": 2, "is_round": false}], "weights": {"b": 1.0, "a": 1e-7},
      "code": "too_large", "extra": {"list": [1, {}], "none": []}})");
}

std::string complaint_about(const Json& change) {
  Json json = drawing();
  json.merge_patch(change);
  const Result<Drawing> read = read_json<Drawing>(json);
  REQUIRE(!read);
  CHECK(read.error().code == ErrorCode::kBadRequest);
  return read.error().message;
}

}  // namespace

TEST_CASE("a struct is written as the JSON that it was read from") {
  const Result<Drawing> read = read_json<Drawing>(drawing());
  REQUIRE(static_cast<bool>(read));
  for (const int indent : {-1, 1, 2})
    CHECK(write_json(*read, indent) == to_text(drawing(), indent));
  CHECK(write_json(Drawing{.seconds = 0.12345678, .offset = -1}) ==
        R"({"title":"","x":0,"is_round":false,"note":null,"seconds":0.123457,"offset":-1,)"
        R"("corners":[],"weights":{},"code":"unreadable","extra":null})");
}

TEST_CASE("every byte of a string is written as nlohmann writes it") {
  for (int byte = 0; byte < 256; ++byte) {
    const std::string text = std::string("a\"b\n") + static_cast<char>(byte) + "\\c";
    CHECK(write_json(text) == to_text(text));
  }
}

TEST_CASE("a wrong field is named by its path") {
  CHECK(complaint_about({{"title", 1}}) == "`title` must be a string.");
  CHECK(complaint_about({{"title", nullptr}}) == "`title` is missing.");
  CHECK(complaint_about({{"x", 65536}}) == "`x` must be a whole number from 0 up.");
  CHECK(complaint_about({{"corners", {{{"x", -1}}}}}) ==
        "`corners.0.x` must be a whole number from 0 up.");
  CHECK(complaint_about({{"corners", {{{"y", 1}}}}}) ==
        "`corners.0.y` is not known. The fields are x and is_round.");
  CHECK(complaint_about({{"code", "big"}}).starts_with("`code` must be one of unreadable, "));
}

}  // namespace tlview::test
