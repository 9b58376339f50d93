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
  const size_t rows = std::min(std::max(theirs.size(), others.size()), kRowsShown);
  if (rows < 2) return {};
  Table table("lr");
  table.add({" ", "", styled(Style::kDim, text_of(divergence["title"])),
             styled(Style::kDim, text_of(divergence["reference"]))});
  for (size_t row = 0; row < rows; ++row) {
    const auto item = [row](const Json& list) {
      return row < list.size() ? text_of(list[row]) : "-";
    };
    table.add({item(theirs) == item(others) ? " " : ">",
               concat(divergence["skipped"].get<size_t>() + row + 1), item(theirs), item(others)});
  }
  const size_t more = std::max(theirs.size(), others.size()) - rows;
  return concat(table.render("  "), more == 0 ? "" : "  There are more: see --json.\n");
}

std::string render_divergence(const Json& divergence) {
  const auto later = divergence["later"].get<uint64_t>();
  return concat(render_heading(text_of(divergence["message"])),
                render_detail("Cause", divergence["cause"], "  "), render_side_by_side(divergence),
                render_detail("Again in", later == 0 ? "" : count_of(later, "later compile"), "  "),
                render_detail("Warning", divergence["warning"], "  "),
                render_detail("Next", divergence["next_step"], "  "));
}

std::string render_rank_list(const Json& items, size_t limit, const Renderer& render) {
  std::string text;
  for (size_t index = 0; index < std::min(items.size(), limit); ++index)
    text += render(items[index]);
  return items.size() > limit ? concat(text, "  And ", items.size() - limit, " more: see --json.\n")
                              : text;
}

std::string render_rank_messages(std::string_view heading, const Json& items) {
  constexpr size_t kShown = 8;
  if (items.empty()) return {};
  return render_heading(heading) + render_rank_list(items, kShown, [](const Json& item) {
           return concat("  ", text_of(item["message"]), '\n');
         });
}

std::string render_matrix_cell(const Json& cell) {
  if (cell.is_null()) return "-";
  std::vector<std::string> facts = {text_of(cell["compile"]["outcome"])};
  if (!cell["collectives"].empty())
    facts.push_back(count_of(cell["collectives"].size(), "collective"));
  std::vector<std::string> results = write_each(
      cell["cache"], [](const Json& lookup) { return concat(after_last(text_of(lookup), " ")); });
  results.erase(std::ranges::unique(results).begin(), results.end());
  if (!results.empty()) facts.push_back("cache " + join(results, "/"));
  return join(facts, ", ");
}

bool diverges_at(const Json& answer, size_t row, const Json& group) {
  return std::ranges::any_of(answer["divergences"], [&](const Json& each) {
    return each["row"] == row && std::ranges::count(each["ranks"], group["ranks"][0]) != 0;
  });
}

// Compiles go down the page, since there may be hundreds.
std::string render_matrix(const Json& answer) {
  constexpr size_t kGroupsShown = 4;
  const Json& groups = answer["groups"];
  const size_t columns = std::min(groups.size(), kGroupsShown);
  Table table;
  std::vector<std::string> headings(2);
  for (size_t column = 0; column < columns; ++column)
    headings.push_back(styled(Style::kDim, "  " + text_of(groups[column]["title"])));
  table.add(std::move(headings));
  for (size_t row = 0; row < answer["rows"].size(); ++row) {
    std::vector<std::string> cells = {render_id(answer["rows"][row]["key"]),
                                      text_of(answer["rows"][row]["title"])};
    for (size_t column = 0; column < columns; ++column) {
      const std::string cell = render_matrix_cell(groups[column]["compiles"][row]);
      cells.push_back(diverges_at(answer, row, groups[column]) ? styled(Style::kYellow, "> " + cell)
                                                               : "  " + cell);
    }
    table.add(std::move(cells));
  }
  return concat(render_heading("Compiles"), table.render("  "),
                groups.size() > columns
                    ? concat("  And ", count_of(groups.size() - columns, "more group"), ".\n")
                    : "");
}

std::string render_ranks(const Json& answer) {
  constexpr size_t kDivergencesShown = 20;
  return concat(styled(Style::kBold, text_of(answer["verdict"])), '\n',
                render_rank_list(answer["divergences"], kDivergencesShown, render_divergence),
                render_rank_messages("Generated code", answer["parity"]),
                render_rank_messages("Stragglers", answer["stragglers"]),
                answer["groups"].size() > 1 ? render_matrix(answer) : "", render_notes(answer));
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
      "tlview ranks node*.digest\n"
      "tlview ranks trace/ --json | jq '[.divergences[].ranks[]] | unique'",
      report_options({{"--run", "N", "Of several runs in the log, the Nth and not the latest"}}),
      run_ranks};
}

}  // namespace tlview::cli
