#include <algorithm>

#include "api/session.h"
#include "base/md5.h"
#include "base/text.h"
#include "importers/loader.h"
#include "targets.h"

namespace tlview::fuzz {
namespace {

Result<std::unique_ptr<Log>> load(std::string_view bytes, size_t chunk_size = kChunkBytes) {
  Loader loader;
  const auto sink = loader.open("log", std::make_shared<MemorySource>(std::string(bytes)));
  for (size_t at = 0; at < bytes.size(); at += chunk_size) {
    const std::string_view part = bytes.substr(at, chunk_size);
    const std::vector<char> exact(part.begin(), part.end());
    if (!sink->feed({exact.data(), exact.size()})) break;
  }
  sink->finish();
  return loader.finish();
}

struct Collector final : ChunkSink {
  bool feed(std::string_view chunk) override {
    text += chunk;
    return true;
  }
  void finish() override {}

  std::string text;
};

// A refusal is as good an answer as any.
Json answer_to(Session& session, const Json& request) {
  Result<Json> answer = session.query(request);
  return answer ? std::move(*answer) : Json::object();
}

std::string outcome_of(const Result<std::unique_ptr<Log>>& log) {
  if (!log) return log.error().message;
  std::string outcome = (*log)->fingerprint();
  for (const Input& input : (*log)->inputs) {
    if (input.format.empty()) continue;
    const std::string text = input.read(0, static_cast<size_t>(input.bytes));
    require(text.size() == input.bytes, "all that was streamed can be read again");
    outcome += concat(input.name, ' ', input.lines, ' ', text);
  }
  return outcome;
}

}  // namespace

void read_and_ask(std::string_view bytes) {
  constexpr size_t kCompilesAsked = 2;
  Result<std::unique_ptr<Log>> log = load(bytes);
  if (!log) return;
  Session session(std::move(*log));
  // One question for each input: asking them all makes a run ten times as slow.
  constexpr std::array kQueries = {
      "summary",         "breaks",      "recompiles", "guard_counts", "failures",     "time",
      "timeline",        "cache",       "ranks",      "shapes",       "export",       "pieces",
      "source_files",    "environment", "provenance", "comm",         "comm_outline", "comm_icicle",
      "comm_comparison", "ops",         "op_flame",   "graphs",       "metrics",      "artifacts",
      "records",         "lines",       "problems"};
  const size_t choice = bytes.size() % (kQueries.size() + 1);
  if (choice < kQueries.size()) {
    answer_to(session, {{"query", kQueries[choice]}, {"verify", true}});
    return;
  }
  const Json compiles =
      answer_to(session, {{"query", "compiles"}}).value("compiles", Json::array());
  for (size_t index = 0; index < std::min(compiles.size(), kCompilesAsked); ++index) {
    const Json& key = compiles[index]["key"];
    for (const char* query : {"compile", "guards"})
      answer_to(session, {{"query", query}, {"key", key}, {"compile", key}});
  }
  static_cast<void>(session.content({{"query", "markdown"}}));
}

// Given its checksum, without which a digest is refused unread.
void read_digest(std::string_view bytes) {
  const std::string lines = concat(bytes, bytes.ends_with('\n') ? "" : "\n");
  read_and_ask(concat(lines, R"({"md5":")", md5_hex(after(lines, "\n")), "\"}\n"));
}

void unpack_in_chunks(std::string_view bytes) {
  require(outcome_of(load(bytes)) == outcome_of(load(bytes, 1 + bytes.size() % 61)),
          "chunking changes nothing");
}

void redact_and_read(std::string_view bytes) {
  constexpr std::array kLevels = {"identity", "source", "structure"};
  Result<std::unique_ptr<Log>> log = load(bytes);
  if (!log) return;
  Session session(std::move(*log));
  Collector redacted;
  const Json request = {{"query", "redact"}, {"level", kLevels[bytes.size() % kLevels.size()]}};
  if (!session.query(request, &redacted)) return;
  const Result<std::unique_ptr<Log>> again = load(redacted.text);
  if (!again || (*again)->inputs.front().format != "torch_trace") return;
  require(std::ranges::none_of((*again)->inputs.front().problems,
                               [](const Problem& each) { return each.kind == "bad_record"; }),
          "redaction writes valid records");
}

}  // namespace tlview::fuzz
