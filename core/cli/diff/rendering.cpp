#include "cli/diff/rendering.h"

#include <cmath>
#include <variant>

#include "base/text.h"
#include "base/wording.h"
#include "cli/rendering.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

constexpr size_t kRowsShown = 10;

std::string and_more(size_t total) {
  return total > kRowsShown ? concat("  and ", total - kRowsShown, " more; see --json\n") : "";
}

std::string render_settings(const api::RunDiff& diff) {
  Table table;
  const auto value = [](const auto& text) { return text ? shorten(*text, 32) : "unset"; };
  for (const std::vector<ValueChange>* list : {&diff.versions, &diff.config, &diff.variables}) {
    for (const ValueChange& change : *list)
      table.add({change.name, value(change.was), "->", value(change.now)});
  }
  return table.render("  ");
}

std::string render_symptoms(const api::RunDiff& diff, bool are_added) {
  const std::string mark = are_added ? styled(Style::kRed, "+") : styled(Style::kGreen, "-");
  const auto render = [&](const auto& changes) {
    const auto& entries = are_added ? changes.added : changes.removed;
    std::string text;
    for (const auto& each : first_of(entries, kRowsShown))
      text +=
          concat(mark, ' ', each.finding.message, '\n', render_frame(each.finding.place, "    "));
    return text + and_more(entries.size());
  };
  return render(diff.failures) + render(diff.divergences) + render(diff.breaks) +
         render(diff.recompiles);
}

std::string render_changed_compiles(const std::vector<api::CompileChange>& compiles) {
  Table table;
  size_t changed = 0;
  for (const api::CompileChange& each : compiles) {
    if (!each.changed || ++changed > kRowsShown) continue;
    std::string what = each.was ? "gone" : "new";
    if (each.was && each.now) what = concat("differs from ", each.first_difference, " on");
    table.add({each.was ? render_id(each.was) : "", each.now ? render_id(each.now) : "",
               (each.now ? each.now : each.was)->title, what});
  }
  if (changed == 0) return {};
  return concat(table.render("  "), and_more(changed),
                "  Add --compile ID to see how one differs.\n");
}

std::string render_time_changes(const std::vector<TimeChange>& shares) {
  constexpr size_t kSharesShown = 5;
  Table table("lrrr");
  for (const TimeChange& share : first_of(shares, kSharesShown)) {
    const double change = share.now - share.was;
    table.add({share.name, seconds_of(share.was), seconds_of(share.now),
               (change < 0 ? "-" : "+") + format_seconds(std::abs(change))});
  }
  return table.render("  ");
}

}  // namespace

std::string render_run_diff(const api::RunDiff& diff) {
  std::string misses;
  for (const api::CacheMiss& miss : first_of(diff.cache.misses, kRowsShown))
    misses += concat("  ", render_id(miss.compile), ' ', miss.message, '\n');
  return concat(styled(Style::kBold, diff.verdict), '\n',
                render_section("Settings", render_settings(diff)),
                render_section("New", render_symptoms(diff, true)),
                render_section("Fixed", render_symptoms(diff, false)),
                render_section("Compiles", render_changed_compiles(diff.compiles)),
                render_section("Cache misses", misses + and_more(diff.cache.misses.size())),
                render_section("Time by function", render_time_changes(diff.time.functions)),
                render_section("Time by phase", render_time_changes(diff.time.phases)),
                render_notes(diff.notes));
}

std::string render_stages(const api::CompileDiff& diff) {
  if (diff.stages.empty()) {
    return diff.was ? "The log has no graph, code or guards of these compiles.\n"
                    : "The log has no graph of this compile from both sides of a pass.\n";
  }
  Table table;
  std::string diffs;
  for (const api::StagePair& stage : diff.stages) {
    std::string state = stage.was.empty() ? "only in the second" : "only in the first";
    if (stage.differs) state = *stage.differs ? styled(Style::kYellow, "differs") : "same";
    table.add({stage.stage, stage.name, state});
    if (stage.diff) diffs += '\n' + render_text_diff(stage.diff->lines);
  }
  const std::string lead = diff.was ? render_title(*diff.was) + " against " : "The passes of ";
  return concat(styled(Style::kBold, lead + render_title(diff.now)), '\n', table.render("  "),
                diffs);
}

std::string render_text_diff(const api::ArtifactDiff& diff) {
  if (diff.added == 0 && diff.removed == 0) return "No difference.\n";
  std::string text = concat("--- ", diff.was.name, "\n+++ ", diff.now.name, '\n');
  std::string added;  // follows the block's removals
  bool starts_hunk = true;
  for (const api::DiffRow& row : diff.rows) {
    const auto* pair = std::get_if<api::LinePair>(&row);
    if (pair == nullptr || !pair->differs) text += std::exchange(added, {});
    if (pair == nullptr) {
      starts_hunk = true;
      continue;
    }
    const auto& [was, now, differs] = *pair;
    if (std::exchange(starts_hunk, false))
      text += styled(Style::kCyan,
                     concat("@@ -", was ? was->line : 0, " +", now ? now->line : 0, " @@")) +
              '\n';
    if (now && !differs) text += concat(' ', now->text, '\n');
    if (was && differs) text += styled(Style::kRed, '-' + was->text) + '\n';
    if (now && differs) added += styled(Style::kGreen, '+' + now->text) + '\n';
  }
  return text + added;
}

}  // namespace tlview::cli
