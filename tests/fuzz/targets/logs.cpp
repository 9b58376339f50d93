#include <algorithm>

#include "api/dispatch.h"
#include "api/queries.h"
#include "base/json_members.h"
#include "base/json_writer.h"
#include "base/md5.h"
#include "base/text.h"
#include "importers/loader.h"
#include "mcp/server.h"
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

// A refusal is as good an answer as any.
void ask(api::Session& session, const auto& request) { static_cast<void>(session.ask(request)); }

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
  api::Session session(std::move(*log));
  // One question for each input: asking them all makes a run ten times as slow.
  static const std::vector<std::string> kQueries = api::query_names();
  const std::string& query = kQueries[bytes.size() % kQueries.size()];
  const Result<std::string> answer = api::answer_json({{"query", query}}, {&session, bytes});
  if (answer || answer.error().code != ErrorCode::kBadRequest) return;
  // That query needs more than its name, so ask some that do.
  ask(session, api::ProblemsRequest{.verify = true});
  const auto listed = session.ask(api::CompilesRequest{{.limit = kCompilesAsked}});
  for (size_t index = 0; listed && index < listed->compiles.size(); ++index) {
    ask(session, api::CompileRequest{listed->compiles[index].compile.key});
    ask(session, api::GuardsRequest{listed->compiles[index].compile.key});
  }
}

// The first line is the request, and the rest both its log and its bytes.
void answer_request(std::string_view bytes) {
  const Json request = parse_request(take_line(bytes));
  std::optional<api::Session> session;
  if (Result<std::unique_ptr<Log>> log = load(bytes)) session.emplace(std::move(*log));
  api::MemoryOutput output;
  const Result<std::string> answer =
      api::answer_json(request, {session ? &*session : nullptr, bytes, &output});
  require(answer || !answer.error().message.empty(), "a refusal says why");
  if (answer && answer->starts_with(R"({"schema":)"))
    require(Json::accept(*answer), "an answer is JSON");
}

// The first line is the message, and the rest the log at any path.
void reply_to_agent(std::string_view bytes) {
  constexpr int kInternalError = -32603;
  const std::string_view message = take_line(bytes);
  const auto open = [bytes](const Texts& /*paths*/) -> Result<api::Session> {
    TL_TRY(std::unique_ptr<Log> log, load(bytes));
    return api::Session(std::move(log));
  };
  const std::string reply = mcp::Server{"0", Json::array(), open}.reply_to(message);
  if (reply.empty()) return;
  require(!contains(reply, "\n") && Json::accept(reply), "a reply is one line of JSON");
  require(member(member(Json::parse(reply), "error"), "code") != kInternalError, "nothing throws");
}

// Given its checksum, without which a digest is refused unread.
void read_digest(std::string_view bytes) {
  const std::string lines = concat(bytes, bytes.ends_with('\n') ? "" : "\n");
  read_and_ask(concat(lines, R"({"md5":")", md5_hex(after(lines, "\n")), "\"}\n"));
}

void read_profile(std::string_view bytes) {
  const auto runtime_of = [](Result<std::unique_ptr<Log>> log) {
    if (!log) return log.error().message;
    const Result<api::Runtime> runtime = api::Session(std::move(*log)).ask(api::RuntimeRequest());
    return runtime ? write_json(*runtime) : runtime.error().message;
  };
  require(runtime_of(load(bytes)) == runtime_of(load(bytes, 1 + bytes.size() % 61)),
          "chunking changes nothing");
}

void unpack_in_chunks(std::string_view bytes) {
  require(outcome_of(load(bytes)) == outcome_of(load(bytes, 1 + bytes.size() % 61)),
          "chunking changes nothing");
}

void redact_and_read(std::string_view bytes) {
  Result<std::unique_ptr<Log>> log = load(bytes);
  if (!log) return;
  api::MemoryOutput redacted;
  const api::RedactRequest request = {.level = api::kLevels[bytes.size() % api::kLevels.size()]};
  if (!api::Session(std::move(*log)).ask(request, {}, &redacted)) return;
  const Result<std::unique_ptr<Log>> again = load(redacted.bytes);
  if (!again || (*again)->inputs.front().format != "torch_trace") return;
  require(std::ranges::none_of((*again)->inputs.front().problems,
                               [](const Problem& each) { return each.kind == "bad_record"; }),
          "redaction writes valid records");
}

}  // namespace tlview::fuzz
