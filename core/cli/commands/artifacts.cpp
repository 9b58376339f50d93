#include <span>

#include "api/artifacts.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_list(const api::Artifacts& answer) {
  Table table("r");
  for (const api::Artifact& artifact : answer.artifacts)
    table.add(
        {format_bytes(artifact.size), artifact.name, artifact.piece ? artifact.piece->title : ""});
  return table.render();
}

// grep names a line that is in no artifact after its file. Nothing if the log has no such file.
std::optional<Result<Exit>> write_file_called(const std::string& name, OpenLog& log) {
  const Result<api::Contents> contents = log.ask(api::ContentsRequest());
  if (!contents) return std::nullopt;
  api::FileTextRequest request;
  while (request.file < contents->files.size() && contents->files[request.file].name != name)
    ++request.file;
  if (request.file == contents->files.size()) return std::nullopt;
  for (;;) {
    TL_TRY(const std::string piece, log.ask(request));
    if (piece.empty()) return log.conclude("");
    request.from += piece.size();
    TL_CHECK(write_out(is_terminal(stdout) ? printable(piece) : piece));
  }
}

Result<Exit> run_cat(const Arguments& arguments) {
  const std::span<const std::string> operands = arguments.operands;
  if (operands.size() < 2)
    return Error{"cat takes a log and an artifact's name. tlview ls lists the names."};
  TL_TRY(OpenLog log, OpenLog::open(operands.first(operands.size() - 1), arguments));
  const auto artifact = log.ask(api::ArtifactRequest{.name = operands.back(), .with_text = true});
  if (arguments.has("--json"))
    return artifact ? log.conclude(as_json(*artifact)) : artifact.error();
  if (!artifact) return write_file_called(operands.back(), log).value_or(artifact.error());
  if (artifact->checksum == "wrong") complain("This payload does not match its checksum.");
  const std::string& payload = *artifact->text;
  if (!is_terminal(stdout)) return log.conclude(payload);
  return log.conclude(printable(payload) + (payload.ends_with('\n') ? "" : "\n"));
}

}  // namespace

Command ls_command() {
  return {"ls",
          "PATH...",
          "List the artifacts: graphs, generated code, guards and the rest",
          "tlview ls trace/\n"
          "tlview ls trace/ | grep output_code",
          report_options<api::Artifacts>(),
          run_report<api::ArtifactsRequest, render_list>};
}

Command cat_command() {
  return {"cat",
          "PATH... NAME",
          "Write one artifact, byte for byte unless to a terminal",
          "tlview cat trace/ 0_0_0/dynamo_output_graph_0.txt\n"
          "tlview cat trace/ 0_0_0/fx_graph_runnable_0.txt > repro.py\n"
          "tlview cat trace/ -_0_0_0/dynamo_output_graph_1.txt   (as tlparse names it)",
          report_options<api::ArtifactDetail>(),
          run_cat};
}

}  // namespace tlview::cli
