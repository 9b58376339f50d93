#include "cli/commands/summary.h"

#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

constexpr size_t kShownByDefault = 15;

std::string render_counts(const Json& summary) {
  if (summary["format"] == "comm_debug") return "\nSee `tlview comm` for the tree of modules.\n";
  if (summary["format"] == "op_trace" || summary["format"] == "xla")
    return "\nSee `tlview ops` for every operator and line.\n";
  std::vector<std::string> counts;
  for (const auto& [key, noun] : {std::pair("compiles", "compile"),
                                  {"graph_breaks", "graph break"},
                                  {"recompiles", "recompile"},
                                  {"failures", "failure"},
                                  {"artifacts", "artifact"}}) {
    const Json& count = summary["counts"][key];
    counts.push_back(count.is_null() ? concat(noun, "s not logged")
                                     : count_of(count.get<uint64_t>(), noun));
  }
  const std::string version = text_of(summary["torch_version"]);
  return concat('\n', version.empty() ? "" : concat("PyTorch ", version, ": "), join(counts, ", "),
                ".\n");
}

std::string render_summary(const Json& summary, size_t limit) {
  const bool healthy = summary["healthy"] == true;
  std::string text =
      styled(healthy ? Style::kGreen : Style::kBold, text_of(summary["verdict"])) + '\n';
  const Json& findings = summary["findings"];
  for (size_t i = 0; i < std::min(findings.size(), limit); ++i) text += render_finding(findings[i]);
  if (findings.size() > limit) {
    text +=
        concat("\nAnd ", count_of(findings.size() - limit, "smaller finding"), ": see --all.\n");
  }
  if (summary["problem_count"] != 0) text += "\nDamage:\n" + render_problems(summary, limit);
  return text + render_counts(summary) + render_links(summary["links"], "") + render_notes(summary);
}

Result<Exit> run_summary(const Arguments& arguments) {
  if (arguments.has("--markdown")) return write_content(arguments, {{"query", "markdown"}});
  Result<OpenLog> log = OpenLog::open(arguments.operands, arguments);
  if (!log) return log.error();
  return print_summary(*log, arguments);
}

}  // namespace

Result<Exit> print_summary(OpenLog& log, const Arguments& arguments) {
  const size_t limit = arguments.has("--all") ? SIZE_MAX : kShownByDefault;
  return report(log, arguments, {{"query", "summary"}},
                [limit](const Json& summary) { return render_summary(summary, limit); });
}

Command summary_command() {
  return {"summary",
          "PATH...",
          "Say what is wrong, worst first",
          "tlview summary trace/\n"
          "tlview summary rank0.log.gz rank1.log.gz --json\n"
          "ssh gpu-box cat trace/my.log | tlview summary -",
          report_options({{"--all", "", "Show every finding and problem, not only the first"},
                          {"--markdown", "", "Print a text to paste into a bug report"}}),
          run_summary};
}

}  // namespace tlview::cli
