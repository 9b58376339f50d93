#include <span>

#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/diff/rendering.h"
#include "cli/report.h"

namespace tlview::cli {
namespace {

// An option that is given twice names the two sides.
Result<Exit> run_diff(const Arguments& arguments) {
  const std::span<const std::string> paths = arguments.operands;
  const std::vector<std::string> compiles = arguments.values("--compile");
  const std::vector<std::string> artifacts = arguments.values("--artifact");
  const std::vector<std::string> ranks = arguments.values("--rank");
  TL_TRY(const std::optional<uint64_t> context, arguments.number("--context"));
  const auto first_rank = ranks.empty() ? std::nullopt : parse_integer<uint32_t>(ranks.front());
  if (!ranks.empty() && !first_rank) return Error{"--rank takes a number from 0 up."};
  const bool has_two_runs = paths.size() == 2 || ranks.size() > 1;
  const bool has_two_sides = has_two_runs || !compiles.empty() || artifacts.size() == 2;
  if (paths.empty() || paths.size() > 2 || !has_two_sides || compiles.size() > 2 ||
      artifacts.size() > 2) {
    return Error{
        "Name two logs, or two ranks, compiles or artifacts of one. See tlview diff --help"};
  }
  TL_TRY(OpenLog log, OpenLog::open(paths.last(1), arguments));
  if (paths.size() == 2) TL_CHECK(log.compare_with({paths.front()}));
  if (has_two_runs) log.scope.base = api::Selection{.rank = first_rank};

  const api::DiffStyle style = {.raw = arguments.has("--raw"), .context = context};
  if (!artifacts.empty()) {
    const api::ArtifactDiffRequest request = {artifacts.front(), artifacts.back(), style};
    return report(log, arguments, request, render_text_diff);
  }
  if (compiles.empty()) return report(log, arguments, api::DiffRequest(), render_run_diff);
  const api::CompileDiffRequest request = {
      .was = compiles.size() > 1 ? compiles.front() : "", .now = compiles.back(), .diffs = style};
  return report(log, arguments, request, render_stages);
}

}  // namespace

Command diff_command() {
  return {"diff",
          "A [B]",
          "Say what changed between two runs, ranks, compiles or artifacts",
          "tlview diff before/ after/\n"
          "tlview diff before/ after/ --compile 0/0         (0/0 of B, and its counterpart)\n"
          "tlview diff trace/ --rank 0 --rank 2\n"
          "tlview diff trace/ --compile 0/0 --compile 0/1\n"
          "tlview diff trace/ --compile 0/0                 (before and after each pass)",
          report_options<api::RunDiff, api::CompileDiff, api::ArtifactDiff>(
              {{"--compile", "ID", "Compare compiles, and show the first stage that differs"},
               {"--artifact", "NAME", "Compare artifacts; once for the same name on both sides"},
               {"--raw", "", "Keep addresses, paths, hashes and generated names"},
               {"--context", "N", "Show this many lines around a change; by default 3", "-U"}}),
          run_diff};
}

}  // namespace tlview::cli
