#include <filesystem>

#include "base/field_reader.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/report.h"
#include "cli/shelf.h"
#include "mcp/questions.h"
#include "mcp/server.h"

// The commands that serve other programs.
namespace tlview::cli {
namespace {

// Of a longer line than `most`, this gives one byte more than that, and skips the rest.
std::optional<std::string> next_line_of_input(size_t most) {
  std::string line;
  for (int byte = std::getchar(); byte != '\n'; byte = std::getchar()) {
    if (byte == EOF) return line.empty() ? std::nullopt : std::optional(line);
    if (line.size() <= most) line += static_cast<char>(byte);
  }
  return line;
}

template <typename Reply>
Result<Exit> serve_lines(const Arguments& arguments, size_t most, const Reply& reply_to) {
  if (!arguments.operands.empty()) return Error{"Each request names its own logs. Give none here."};
  keep_logs_open();
  while (const std::optional<std::string> line = next_line_of_input(most))
    TL_CHECK(write_out(reply_to(*line)));
  return Exit::kRead;
}

Result<Exit> run_mcp(const Arguments& arguments) {
  if (is_terminal(stdin)) complain("Waiting for an MCP client. See tlview mcp --help");
  const mcp::Server server = {TLVIEW_VERSION, mcp::describe_tools(describe_api()), open_session};
  return serve_lines(arguments, mcp::kMaxMessageBytes, [&](std::string_view message) {
    const std::string reply = server.reply_to(message);
    return reply.empty() ? reply : reply + '\n';
  });
}

struct BatchRequest {
  TL_OBJECT(BatchRequest);
  TL_FIELD(Texts, words);
  TL_OPTIONAL(Text, directory);
};

struct BatchHeading {
  TL_OBJECT(BatchHeading);
  TL_FIELD(int, status);
  TL_FIELD(Text, complaint);
  TL_FIELD(uint64_t, bytes);
};

constexpr size_t kMaxBatchRequestBytes = 50'000'000;

Result<Exit> run_batch_request(std::string_view line) {
  if (line.size() > kMaxBatchRequestBytes)
    return Error{concat("A request may have at most ", format_bytes(kMaxBatchRequestBytes), '.')};
  TL_TRY(const BatchRequest request, read_json<BatchRequest>(parse_request(line)));
  // These would take over the standard streams, or never end.
  const Texts refused = {"batch", "mcp", "record", "fix", "open"};
  if (request.words.empty() || is_among(request.words.front(), refused))
    return Error{concat("`words` must be a command other than ", list_of(refused, 5), '.')};
  std::error_code error;
  if (!request.directory.empty()) std::filesystem::current_path(request.directory.c_str(), error);
  if (error) return Error{concat(request.directory, ": ", error.message(), '.')};
  return run_command(request.words);
}

Result<Exit> run_batch(const Arguments& arguments) {
  return serve_lines(arguments, kMaxBatchRequestBytes, [](std::string_view line) {
    HeldOutput held;
    const Result<Exit> status = run_batch_request(line);
    if (!status) complain(status.error().message);
    const BatchHeading heading = {static_cast<int>(status ? *status : Exit::kUnusable),
                                  trim(held.complaints), held.output.size()};
    return concat(write_json(heading), '\n', held.output);
  });
}

Result<Exit> run_ask(const Arguments& arguments) {
  const std::span<const std::string> operands = arguments.operands;
  if (operands.empty()) return Error{"ask takes a request and a log. See tlview ask --help"};
  const Json request = parse_request(operands.front());
  if (operands.size() == 1) {
    TL_TRY(const std::string answer, api::answer_json(request, {}));
    return print(answer);
  }
  TL_TRY(OpenLog log, OpenLog::open(operands.subspan(1), arguments));
  if (arguments.has("--against")) TL_CHECK(log.compare_with(arguments.values("--against")));
  TL_TRY(const std::string answer, log.ask_in_json(request));
  // These two list the damage themselves.
  const bool lists_damage = request["query"] == "summary" || request["query"] == "problems";
  const api::Problems none;
  return log.conclude(is_terminal(stdout) ? printable(answer) + '\n' : answer,
                      lists_damage ? &none : nullptr);
}

}  // namespace

Command mcp_command() {
  return {"mcp",
          "",
          "Serve a coding agent, with the Model Context Protocol on standard input and output",
          "claude mcp add tlview -- tlview mcp\n"
          "codex mcp add tlview -- tlview mcp",
          {},
          run_mcp};
}

Command ask_command() {
  return {"ask",
          "REQUEST PATH...",
          "Answer any request of the API, which is given as JSON",
          "tlview ask '{\"query\": \"roots\", \"limit\": 3}' trace/\n"
          "tlview ask '{\"query\": \"diff\", \"against\": true}' after/ --against before/",
          {{"--against", "PATH", "The log that the request's `against` refers to"}},
          run_ask};
}

Command batch_command() {
  return {"batch",
          "",
          "Run a command for each line of standard input, and read each log only once",
          "echo '{\"words\": [\"breaks\", \"trace/\", \"--json\"]}' | tlview batch",
          {},
          run_batch};
}

}  // namespace tlview::cli
