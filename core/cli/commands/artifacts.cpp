#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_list(const Json& answer) {
  Table table("r");
  for (const Json& artifact : answer["artifacts"]) {
    std::vector row = {format_bytes(artifact["size"].get<uint64_t>()), text_of(artifact["name"])};
    if (artifact.contains("piece")) row.push_back(text_of(artifact["piece"]["title"]));
    table.add(std::move(row));
  }
  return table.render();
}

Result<Exit> run_ls(const Arguments& arguments) {
  return report(arguments, {{"query", "artifacts"}}, render_list);
}

struct StringSink final : ChunkSink {
  bool feed(std::string_view chunk) override {
    text += chunk;
    return true;
  }
  void finish() override {}

  std::string text;
};

// grep names a line that is in no artifact after its file. Nothing if the log has no such file.
std::optional<Result<Exit>> write_file_called(const std::string& name, OpenLog& log) {
  const Result<Json> contents = log.query({{"query", "contents"}});
  if (!contents) return std::nullopt;
  const Json& files = (*contents)["files"];
  size_t file = 0;
  while (file < files.size() && files[file]["name"] != name) ++file;
  if (file == files.size()) return std::nullopt;
  for (uint64_t from = 0;;) {
    const Result<std::string> piece =
        log.content({{"query", "file_text"}, {"file", file}, {"from", from}});
    if (!piece) return piece.error();
    if (piece->empty()) return log.conclude("");
    from += piece->size();
    const Status written = write_out(is_terminal(stdout) ? printable(*piece) : *piece);
    if (!written) return written.error();
  }
}

Result<Exit> run_cat(const Arguments& arguments) {
  const std::span<const std::string> operands = arguments.operands;
  if (operands.size() < 2)
    return Error{"cat takes a log and an artifact's name. tlview ls lists the names."};
  Result<OpenLog> log = OpenLog::open(operands.first(operands.size() - 1), arguments);
  if (!log) return log.error();
  StringSink payload;
  Result<Json> artifact = log->query(
      {{"query", "artifact"}, {"name", operands.back()}, {"with_payload", true}}, &payload);
  if (!artifact) {
    if (arguments.has("--json")) return artifact.error();
    return write_file_called(operands.back(), *log).value_or(artifact.error());
  }

  if (arguments.has("--json")) {
    (*artifact)["text"] = payload.text;
    return log->conclude(to_text(*artifact, 1) + '\n');
  }
  if ((*artifact)["checksum"] == "wrong") complain("This payload does not match its checksum.");
  if (!is_terminal(stdout)) return log->conclude(payload.text);
  return log->conclude(printable(payload.text) + (payload.text.ends_with('\n') ? "" : "\n"));
}

}  // namespace

Command ls_command() {
  return {"ls",
          "PATH...",
          "List the artifacts: graphs, generated code, guards and the rest",
          "tlview ls trace/\n"
          "tlview ls trace/ | grep output_code",
          report_options(),
          run_ls};
}

Command cat_command() {
  return {"cat",
          "PATH... NAME",
          "Write one artifact, byte for byte unless to a terminal",
          "tlview cat trace/ 0_0_0/dynamo_output_graph_0.txt\n"
          "tlview cat trace/ 0_0_0/fx_graph_runnable_0.txt > repro.py\n"
          "tlview cat trace/ -_0_0_0/dynamo_output_graph_1.txt   (as tlparse names it)",
          report_options(),
          run_cat};
}

}  // namespace tlview::cli
