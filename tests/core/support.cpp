#include "support.h"

#include <zlib.h>

#include <array>
#include <filesystem>

#include "api/artifacts.h"
#include "base/md5.h"
#include "base/text.h"
#include "importers/loader.h"

namespace tlview::test {

std::string fixture_file(const std::filesystem::path& path) {
  std::string text;
  gzFile file = gzopen((TLVIEW_FIXTURES / path).string().c_str(), "rb");
  std::array<char, 65536> buffer{};
  for (int size = 0; (size = gzread(file, buffer.data(), buffer.size())) > 0;)
    text.append(buffer.data(), size);
  gzclose(file);
  REQUIRE(!text.empty());
  return text;
}

std::string fixture(const std::string& folder) {
  std::string text;
  for (const auto& entry :
       std::filesystem::directory_iterator(TLVIEW_FIXTURES "/trace/" + folder)) {
    if (entry.path().extension() == ".gz") text += fixture_file(entry.path());
  }
  REQUIRE(!text.empty());
  return text;
}

std::string gzip(std::string_view text) {
  z_stream stream{};
  REQUIRE(deflateInit2(&stream, 1, Z_DEFLATED, 16 + MAX_WBITS, 8, Z_DEFAULT_STRATEGY) == Z_OK);
  std::string input(text);
  std::string packed(deflateBound(&stream, input.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(input.data());
  stream.avail_in = static_cast<uInt>(input.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  REQUIRE(deflate(&stream, Z_FINISH) == Z_STREAM_END);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

Result<Session> try_open(const std::vector<std::string>& files, const ChunkSizes& next_size) {
  Loader loader;
  for (std::string_view rest : files) {
    const auto sink = loader.open("log", std::make_shared<MemorySource>(std::string(rest)));
    while (!rest.empty()) {
      const std::string_view chunk = rest.substr(0, next_size ? next_size() : rest.size());
      // A copy of the exact size lets a sanitizer see any read past the chunk.
      const std::vector<char> copy(chunk.begin(), chunk.end());
      rest.remove_prefix(chunk.size());
      if (!sink->feed({copy.data(), copy.size()})) break;
    }
    sink->finish();
  }
  Result<std::unique_ptr<Log>> log = loader.finish();
  if (!log) return log.error();
  return Session(std::move(*log));
}

Session open(const std::string& file, const ChunkSizes& next_size) {
  Result<Session> session = try_open({file}, next_size);
  if (!session) FAIL(session.error().message);
  return std::move(*session);
}

Result<Json> try_ask(Session& session, const Json& request, api::Output* output) {
  const Result<std::string> text =
      api::answer_json(request, {.session = &session, .output = output});
  if (!text) return text.error();
  return Json::parse(*text);
}

Json ask(Session& session, Json request) {
  if (request.is_string()) request = {{"query", request}};
  Result<Json> answer = try_ask(session, request);
  if (!answer) FAIL(answer.error().message);
  return std::move(*answer);
}

Json ask(const std::string& file, const std::string& query) {
  Session session = open(file);
  return ask(session, query);
}

std::string payload(Session& session, const std::string& name) {
  Result<std::string> text = session.ask(api::PayloadRequest{name});
  if (!text) FAIL(text.error().message);
  return std::move(*text);
}

Json everything(Session& session) {
  Json all;
  for (const char* query : {"summary", "compiles", "breaks", "artifacts", "recompiles", "failures",
                            "time", "shapes", "source_files"})
    all[query] = ask(session, query);
  for (const Json& name : column(all["artifacts"]["artifacts"], "name")) {
    all["payloads"].push_back(md5_hex(payload(session, name)));
  }
  for (const Json& key : column(all["compiles"]["compiles"], "key")) {
    all["details"].push_back(ask(session, {{"query", "compile"}, {"key", key}}));
  }
  return all;
}

Json column(const Json& rows, const std::string& field) {
  Json values = Json::array();
  for (const Json& row : rows) values.push_back(row.at(field));
  return values;
}

std::string record(const std::string& members, int pid) {
  return concat("V1225 04:05:16.279000 ", pid, " torch/_dynamo/utils.py:1] {", members, "}\n");
}

std::string record(const std::string& members, std::string_view payload_text, int pid) {
  return concat(record(concat(members, R"(, "has_payload": ")", md5_hex(payload_text), '"'), pid),
                '\t', replace_all(payload_text, "\n", "\n\t"), '\n');
}

std::string artifact(const std::string& name, std::string_view payload_text, int frame) {
  return record(
      concat(R"("artifact": {"name": ")", name, R"(", "encoding": "string"})", in_compile(frame)),
      payload_text);
}

std::string in_compile(int frame, int number, int attempt) {
  return concat(R"(, "frame_id": )", frame, R"(, "frame_compile_id": )", number, R"(, "attempt": )",
                attempt);
}

}  // namespace tlview::test
