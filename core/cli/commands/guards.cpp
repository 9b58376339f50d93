#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_guard_counts(const Json& answer) {
  if (answer["compiles"].empty()) return "This log has no guards.\n";
  Table table("lrr");
  table.add({"Compile", "Guards", "Latency", "Function"});
  for (const Json& row : answer["compiles"]) {
    table.add({render_id(row["compile"]), text_of(row["checks"]),
               seconds_of(row["latency_seconds"]), text_of(row["compile"]["title"])});
  }
  return table.render() + "\nAdd --compile ID to see a compile's guards.\n";
}

std::string render_guard_tree(const Json& answer) {
  const std::string latency = seconds_of(answer["latency_seconds"]);
  std::string text = concat(render_id(answer["compile"]), ' ', text_of(answer["compile"]["title"]),
                            ": ", count_of(answer["checks"].get<uint64_t>(), "check"),
                            latency.empty() ? "" : concat(", taking ", latency, " a call"), ".\n");
  for (const Json& node : answer["nodes"]) {
    const Json& place = node["place"];
    text += std::string(2 * node["depth"].get<size_t>(), ' ');
    text += node["kind"].is_null()
                ? styled(Style::kBold, text_of(node["text"]))
                : concat(styled(Style::kDim, text_of(node["kind"])), ' ', text_of(node["text"]));
    if (!place.is_null())
      text += styled(Style::kCyan,
                     concat("  ", text_of(place["short_file"]), ':', text_of(place["line"])));
    text += '\n';
  }
  return text;
}

Result<Exit> run_guards(const Arguments& arguments) {
  const std::optional<std::string> compile = arguments.value("--compile");
  if (!compile && arguments.has("--filter")) return Error{"--filter needs --compile."};
  if (!compile) return report(arguments, {{"query", "guard_counts"}}, render_guard_counts);
  return report(arguments,
                {{"query", "guards"},
                 {"compile", *compile},
                 {"filter", arguments.value("--filter").value_or("")}},
                render_guard_tree);
}

}  // namespace

Command guards_command() {
  return {"guards",
          "PATH...",
          "Show the conditions under which each compile is reused",
          "tlview guards trace/\n"
          "tlview guards trace/ --compile 0/1 --filter input_ids",
          report_options({{"--compile", "ID", "Show this compile's guard tree"},
                          {"--filter", "TEXT", "Keep the checks that contain TEXT"}}),
          run_guards};
}

}  // namespace tlview::cli
