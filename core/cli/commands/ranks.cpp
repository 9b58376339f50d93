#include <algorithm>

#include "api/ranks.h"
#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_side_by_side(const api::Divergence& divergence) {
  constexpr size_t kRowsShown = 12;
  const size_t longest = std::max(divergence.theirs.size(), divergence.others.size());
  if (longest < 2) return {};
  Table table("lr");
  table.add(
      {" ", "", styled(Style::kDim, divergence.title), styled(Style::kDim, divergence.reference)});
  for (size_t row = 0; row < std::min(longest, kRowsShown); ++row) {
    const std::string theirs = row < divergence.theirs.size() ? divergence.theirs[row] : "-";
    const std::string others = row < divergence.others.size() ? divergence.others[row] : "-";
    table.add({theirs == others ? " " : ">", concat(divergence.skipped + row + 1), theirs, others});
  }
  return table.render("  ") + (longest > kRowsShown ? "  There are more: see --json.\n" : "");
}

std::string render_divergence(const api::Divergence& divergence) {
  return concat(
      render_heading(divergence.message), render_detail("Cause", divergence.cause),
      render_side_by_side(divergence),
      render_detail("Again in",
                    divergence.later == 0 ? "" : count_of(divergence.later, "later compile")),
      render_detail("Warning", divergence.warning), render_detail("Next", divergence.next_step));
}

template <typename Item, typename Render>
std::string render_first(const std::vector<Item>& items, size_t limit, const Render& render) {
  return render_each(first_of(items, limit), render) +
         (items.size() > limit ? concat("  And ", items.size() - limit, " more: see --json.\n")
                               : "");
}

std::string render_matrix_cell(const std::optional<api::RankCell>& cell) {
  if (!cell) return "-";
  std::vector<std::string> facts = {concat(name_of(cell->compile.outcome))};
  if (!cell->collectives.empty()) facts.push_back(count_of(cell->collectives.size(), "collective"));
  std::vector<std::string> results =
      write_each(cell->cache, [](std::string_view lookup) { return after_last(lookup, " "); });
  results.erase(std::ranges::unique(results).begin(), results.end());
  if (!results.empty()) facts.push_back("cache " + join(results, "/"));
  return join(facts, ", ");
}

bool diverges_at(const api::RankComparison& answer, size_t row, const api::RankGroup& group) {
  return std::ranges::any_of(answer.divergences, [&](const api::Divergence& each) {
    return each.row == row && std::ranges::count(each.ranks, group.ranks[0]) != 0;
  });
}

// Compiles go down the page, since there may be hundreds.
std::string render_matrix(const api::RankComparison& answer) {
  constexpr size_t kGroupsShown = 4;
  std::vector<const api::RankGroup*> columns;
  std::vector<std::string> headings(2);
  for (const api::RankGroup& group : answer.groups) {
    if (!group.compiles || (!answer.page && columns.size() == kGroupsShown)) continue;
    columns.push_back(&group);
    headings.push_back(styled(Style::kDim, "  " + group.title));
  }
  Table table;
  table.add(std::move(headings));
  for (size_t row = 0; row < answer.rows.size(); ++row) {
    std::vector<std::string> cells = {render_ids({answer.rows[row].key}), answer.rows[row].title};
    for (const api::RankGroup* group : columns) {
      const std::string cell = render_matrix_cell((*group->compiles)[row]);
      cells.push_back(diverges_at(answer, row, *group) ? styled(Style::kYellow, "> " + cell)
                                                       : "  " + cell);
    }
    table.add(std::move(cells));
  }
  const size_t more = answer.groups.size() - columns.size();
  return concat(render_heading("Compiles"), table.render("  "),
                more != 0 ? concat("  And ", count_of(more, "more group"), ".\n") : "");
}

std::string render_ranks(const api::RankComparison& answer) {
  constexpr size_t kDivergencesShown = 20;
  constexpr size_t kMessagesShown = 8;
  const auto message = [](const auto& item) { return concat("  ", item.message, '\n'); };
  return concat(
      styled(Style::kBold, answer.verdict), '\n',
      render_first(answer.divergences, kDivergencesShown, render_divergence),
      render_section("Generated code", render_first(answer.parity, kMessagesShown, message)),
      render_section("Stragglers", render_first(answer.stragglers, kMessagesShown, message)),
      answer.groups.size() > 1 ? render_matrix(answer) : "", render_notes(answer.notes));
}

Result<Exit> run_ranks(const Arguments& arguments) {
  api::RanksRequest request;
  if (arguments.has("--run"))
    request.run = parse_integer<uint32_t>(arguments.text("--run")).value_or(0);
  return report(arguments, request, render_ranks);
}

}  // namespace

Command ranks_command() {
  return {"ranks",
          "PATH...",
          "Name the ranks that differ from the majority, where they first do, and how",
          "tlview ranks trace/\n"
          "tlview ranks node*.digest\n"
          "tlview ranks trace/ --json | jq '[.divergences[].ranks[]] | unique'",
          report_options<api::RankComparison>(
              {{"--run", "N", "Of several runs in the log, the Nth and not the latest"}}),
          run_ranks};
}

}  // namespace tlview::cli
