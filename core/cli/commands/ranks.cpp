#include <algorithm>

#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_side_by_side(const Json& divergence) {
  constexpr size_t kRowsShown = 12;
  const Json& theirs = divergence["theirs"];
  const Json& others = divergence["others"];
  const auto first = static_cast<size_t>(
      std::mismatch(theirs.begin(), theirs.end(), others.begin(), others.end()).first -
      theirs.begin());
  Table table("r");
  table.add({"", styled(Style::kDim, "these ranks"), styled(Style::kDim, "the others")});
  const size_t start = first - std::min<size_t>(first, 2);
  for (size_t row = start;
       row < std::min(std::max(theirs.size(), others.size()), start + kRowsShown); ++row) {
    table.add({concat(row == first ? "> " : "", row + 1),
               row < theirs.size() ? text_of(theirs[row]) : "",
               row < others.size() ? text_of(others[row]) : ""});
  }
  return table.render("  ");
}

std::string render_divergence(const Json& divergence) {
  const bool is_sequence =
      divergence["kind"] == "collectives" || divergence["kind"] == "execution_order";
  const auto later = divergence["later"].get<uint64_t>();
  return concat(render_heading(text_of(divergence["message"])),
                render_detail("Because", divergence["cause"], "  "),
                is_sequence ? render_side_by_side(divergence) : "",
                render_detail("Again in", later == 0 ? "" : count_of(later, "later compile"), "  "),
                render_detail("Next", divergence["next_step"], "  "));
}

// Compiles go down the page, since there may be hundreds.
std::string render_matrix(const Json& answer) {
  constexpr size_t kGroupsShown = 6;
  const size_t columns = std::min(answer["groups"].size(), kGroupsShown);
  Table table;
  std::vector<std::string> headings(2);
  for (size_t column = 0; column < columns; ++column)
    headings.push_back(styled(Style::kDim, text_of(answer["groups"][column]["title"])));
  table.add(std::move(headings));
  for (size_t row = 0; row < answer["compile_keys"].size(); ++row) {
    std::vector<std::string> cells = {render_id(answer["compile_keys"][row]), ""};
    for (size_t column = 0; column < columns; ++column) {
      const Json& cell = answer["groups"][column]["compiles"][row];
      if (cells[1].empty() && !cell.is_null()) cells[1] = text_of(cell["compile"]["title"]);
      cells.push_back(cell.is_null() ? "-" : text_of(cell["compile"]["outcome"]));
    }
    table.add(std::move(cells));
  }
  return render_heading("Compiles") + table.render("  ");
}

std::string render_ranks(const Json& answer) {
  std::string text = styled(Style::kBold, text_of(answer["verdict"])) + '\n';
  for (const Json& divergence : answer["divergences"]) text += render_divergence(divergence);
  if (!answer["stragglers"].empty()) text += render_heading("Stragglers");
  for (const Json& each : answer["stragglers"]) {
    text += concat("  Rank ", text_of(each["rank"]),
                   each["measure"] == "compile" ? " compiled for " : " is estimated to run for ",
                   seconds_of(each["seconds"]), ", where the median is ",
                   seconds_of(each["median_seconds"]), ".\n");
  }
  return concat(text, answer["groups"].size() > 1 ? render_matrix(answer) : "",
                render_notes(answer));
}

Result<Exit> run_ranks(const Arguments& arguments) {
  Json request = {{"query", "ranks"}};
  if (const std::optional<std::string> run = arguments.value("--run"))
    request["run"] = parse_integer<uint32_t>(*run).value_or(0);
  return report(arguments, std::move(request), render_ranks);
}

}  // namespace

Command ranks_command() {
  return {
      "ranks",
      "PATH...",
      "Name the ranks that differ from the majority, where they first do, and how",
      "tlview ranks trace/\n"
      "tlview ranks trace/ --json | jq '[.divergences[].ranks[]] | unique'",
      report_options({{"--run", "N", "Of several runs in the log, the Nth and not the latest"}}),
      run_ranks};
}

}  // namespace tlview::cli
