#include "api/guards.h"
#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_guard_counts(const api::GuardCounts& answer) {
  if (answer.compiles.empty()) return "This log has no guards.\n";
  Table table("lrr");
  table.add({"Compile", "Guards", "Latency", "Function"});
  for (const auto& [compile, checks, latency] : answer.compiles)
    table.add({render_id(compile), text_of(checks), seconds_of(latency), compile.title});
  return table.render() + "\nAdd --compile ID to see a compile's guards.\n";
}

std::string render_guard_tree(const api::Guards& answer) {
  const std::optional<double> latency = answer.latency_seconds;
  std::string text = concat(
      render_title(answer.compile), ": ", count_of(static_cast<uint64_t>(answer.checks), "check"),
      latency ? concat(", taking ", format_seconds(*latency), " a call") : "", ".\n");
  for (size_t index = 0; index < answer.nodes.size; ++index) {
    const api::GuardNode node = answer.nodes.item(index);
    text += concat(std::string(2 * node.depth, ' '),
                   node.kind.empty() ? styled(Style::kBold, node.text)
                                     : concat(styled(Style::kDim, node.kind), ' ', node.text),
                   node.place ? styled(Style::kCyan, "  " + render_short_place(*node.place)) : "",
                   '\n');
  }
  return text;
}

Result<Exit> run_guards(const Arguments& arguments) {
  const std::optional<std::string> compile = arguments.value("--compile");
  if (!compile && arguments.has("--filter")) return Error{"--filter needs --compile."};
  if (!compile) return report(arguments, api::GuardCountsRequest(), render_guard_counts);
  return report(arguments,
                api::GuardsRequest{.compile = *compile, .filter = arguments.text("--filter")},
                render_guard_tree);
}

}  // namespace

Command guards_command() {
  return {"guards",
          "PATH...",
          "Show the conditions under which each compile is reused",
          "tlview guards trace/\n"
          "tlview guards trace/ --compile 0/1 --filter input_ids",
          report_options<api::GuardCounts, api::Guards>(
              {{"--compile", "ID", "Show this compile's guard tree"},
               {"--filter", "TEXT", "Keep the checks that contain TEXT"}}),
          run_guards};
}

}  // namespace tlview::cli
