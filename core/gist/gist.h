#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.h"
#include "base/json.h"
#include "base/result.h"

// A log in a GitHub gist, as docs/reference/gist-format.md describes it. The caller does the HTTP.
namespace tlview::gist {

// Of the gzipped log. It all goes in one request, which is held in memory.
constexpr size_t kMaxBytes = 100'000'000;

// From the address of a gist's page.
std::optional<std::string> id_in(std::string_view url);

// The body of the request that creates a secret gist.
Result<Json> pack(std::string_view gzipped_log, std::string_view fingerprint);

struct GistFile {
  TL_OBJECT(GistFile, "The bodies of `urls`, joined in order, are the file.");
  TL_FIELD(std::string, name);
  TL_FIELD(uint64_t, size);
  TL_FIELD(std::vector<std::string>, urls);
};

// What to download, from the API's description of a gist: the log that tlview packed, or else
// each file as it is.
Result<std::vector<GistFile>> files_to_read(std::string_view response);

enum class Action : uint8_t { kCreate, kRead };

constexpr auto names_of(Action) { return std::array{"create", "read"}; }

// A request that did not give what was asked for.
struct Refusal {
  Action action = Action::kRead;
  int status = 0;                 // 0 if no answer came
  Json headers = Json::object();  // names in lower case
  std::string_view body;
  uint64_t sent_bytes = 0;
  bool is_cancelled = false;
};

// Says what went wrong, and what to do. `now` is in seconds since 1970.
std::string explain_refusal(const Refusal& refusal, double now);

}  // namespace tlview::gist
