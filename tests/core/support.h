#pragma once

#include <doctest/doctest.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "api/dispatch.h"
#include "api/session.h"
#include "base/json.h"

namespace tlview::test {

using api::Session;

// The unpacked text of a file under tests/fixtures.
std::string fixture_file(const std::filesystem::path& path);
// The unpacked text of the only log in a folder of tests/fixtures/trace.
std::string fixture(const std::string& folder);
std::string gzip(std::string_view text);

using ChunkSizes = std::function<size_t()>;
Result<Session> try_open(const std::vector<std::string>& files, const ChunkSizes& next_size = {});
Session open(const std::string& file, const ChunkSizes& next_size = {});

Result<Json> try_ask(Session& session, const Json& request, api::Output* output = nullptr);
Json ask(Session& session, Json request);
Json ask(const std::string& file, const std::string& query);
std::string payload(Session& session, const std::string& name);
// The answers to the main queries and every payload, for comparing two readings of a log.
Json everything(Session& session);
// One field of each object in an array.
Json column(const Json& rows, const std::string& field);

// Lines of a TORCH_TRACE log. `members` is the JSON between the outer braces.
std::string record(const std::string& members, int pid = 7);
std::string record(const std::string& members, std::string_view payload_text, int pid = 7);
std::string artifact(const std::string& name, std::string_view payload_text, int frame = 0);
// The members that put a record in a compile, with a comma in front.
std::string in_compile(int frame, int number = 0, int attempt = 0);

}  // namespace tlview::test

namespace doctest {
template <>
struct StringMaker<tlview::Json> {
  static String convert(const tlview::Json& json) {
    return tlview::to_text(json).substr(0, 2000).c_str();
  }
};
}  // namespace doctest
