#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/diff/rendering.h"
#include "cli/report.h"

namespace tlview::cli {
namespace {

// An option that is given twice names the two sides.
Json with_sides(Json request, const char* query, const std::vector<std::string>& values) {
  request["query"] = query;
  request["now"] = values.back();
  if (values.size() > 1) request["was"] = values.front();
  return request;
}

// With the text of each pass that changed the graph, or of the first stage at which compiles part.
Result<Json> compare_compiles(OpenLog& log, const Json& shared,
                              const std::vector<std::string>& keys) {
  Result<Json> answer = log.query(with_sides(shared, "compile_diff", keys));
  if (!answer) return answer;
  for (Json& stage : (*answer)["stages"]) {
    if (stage["differs"] != true) continue;
    Result<Json> diff =
        log.query(with_sides(shared, "artifact_diff",
                             {stage["was"].get<std::string>(), stage["now"].get<std::string>()}));
    if (!diff) return diff;
    stage["diff"] = std::move(*diff);
    if (!(*answer)["was"].is_null()) break;
  }
  return answer;
}

// What every request says about the earlier side, and about how texts are compared.
Result<Json> shared_parameters(const Arguments& arguments) {
  const Result<std::optional<uint64_t>> context = arguments.number("--context");
  if (!context) return context.error();
  Json shared = {{"against", arguments.operands.size() == 2}, {"raw", arguments.has("--raw")}};
  if (*context) shared["context"] = **context;
  if (const std::vector<std::string> ranks = arguments.values("--rank"); !ranks.empty()) {
    const std::optional<uint32_t> rank = parse_integer<uint32_t>(ranks.front());
    if (!rank) return Error{"--rank takes a number from 0 up."};
    if (ranks.size() > 1 || shared["against"] == true) shared["base"] = {{"rank", *rank}};
  }
  return shared;
}

Result<Exit> run_diff(const Arguments& arguments) {
  const std::span<const std::string> paths = arguments.operands;
  const std::vector<std::string> compiles = arguments.values("--compile");
  std::vector<std::string> artifacts = arguments.values("--artifact");
  Result<Json> shared = shared_parameters(arguments);
  if (!shared) return shared.error();
  const bool has_two_sides =
      paths.size() == 2 || shared->contains("base") || !compiles.empty() || artifacts.size() == 2;
  if (paths.empty() || paths.size() > 2 || !has_two_sides || compiles.size() > 2 ||
      artifacts.size() > 2) {
    return Error{
        "Name two logs, or two ranks, compiles or artifacts of one. See tlview diff --help"};
  }
  Result<OpenLog> log = OpenLog::open(paths.last(1), arguments);
  if (!log) return log.error();
  if (const Status read = paths.size() == 2 ? log->compare_with({paths.front()}) : Done{}; !read)
    return read.error();

  if (!artifacts.empty()) {
    artifacts.resize(2, artifacts.front());
    return report(*log, arguments, with_sides(*shared, "artifact_diff", artifacts),
                  render_text_diff);
  }
  if (compiles.empty()) {
    (*shared)["query"] = "diff";
    return report(*log, arguments, *shared, render_run_diff);
  }
  Result<Json> answer = compare_compiles(*log, *shared, compiles);
  return answer ? print_answer(*log, arguments, std::move(*answer), render_stages) : answer.error();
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
          report_options(
              {{"--compile", "ID", "Compare compiles, and show the first stage that differs"},
               {"--artifact", "NAME", "Compare artifacts; once for the same name on both sides"},
               {"--raw", "", "Keep addresses, paths, hashes and generated names"},
               {"--context", "N", "Show this many lines around a change; by default 3", "-U"}}),
          run_diff};
}

}  // namespace tlview::cli
