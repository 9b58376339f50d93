#pragma once

#include <string>
#include <string_view>
#include <vector>

// Checks a JSON object and cuts it into members without decoding any. Indexing needs a few small
// fields from lines that are mostly long strings, and simdjson has no SIMD kernel for WebAssembly.
namespace tlview {

constexpr int kMaxJsonDepth = 200;

// Both as written; the key without its quotes.
struct JsonMember {
  std::string_view key;
  std::string_view value;
};

struct SkimOutcome {
  enum class Kind { kValid, kInvalid, kCutShort, kTooDeep };
  Kind kind = Kind::kValid;
  size_t position = 0;

  explicit operator bool() const { return kind == Kind::kValid; }
};

// Replaces `members` with those of the object, as far as it is valid. Accepts NaN and Infinity,
// which Python writes. `inner` gets the members of those members that are objects.
SkimOutcome skim_object(std::string_view json, std::vector<JsonMember>& members,
                        std::vector<JsonMember>* inner = nullptr);

// The same for an array, whose members have no keys.
SkimOutcome skim_array(std::string_view json, std::vector<JsonMember>& members);

// Checks the value that `json` begins with, whatever follows, and gives its end as the position. If
// that is a string, a byte before `json` must be readable.
SkimOutcome skim_start(std::string_view json, std::vector<JsonMember>& members);

// A JSON string in ASCII, as Python writes one. Bytes that are not UTF-8 become U+FFFD.
std::string encode_string(std::string_view text);

// The text of a member's value if it is a string, and otherwise nothing.
std::string decode_string(std::string_view value);

}  // namespace tlview
