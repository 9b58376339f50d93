#include "cli/fix/rendering.h"

#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"
#include "cli/findings.h"
#include "cli/rendering.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string outcome_of(const fix::Trial& trial) {
  return replace_all(name_of(trial.outcome), "_", " ");
}

std::string where_of(const api::Place& place) {
  return place ? " at " + render_short_place(*place) : "";
}

std::string subject_of(const fix::Trial& trial) { return trial.rule + where_of(trial.place); }

std::string render_measures(const fix::Fix& fix) {
  const bool has_after = !fix.patch.empty();
  Table table("lrr");
  if (has_after) table.add({"", "Before", "After"});
  const auto add = [&](std::string label, const auto& word) {
    if (word(fix.before).empty() && word(fix.after).empty()) return;
    table.add({std::move(label), word(fix.before), has_after ? word(fix.after) : ""});
  };
  if (!fix.before.succeeded)
    add("Run", [](auto& each) { return std::string(each.succeeded ? "ends" : "fails"); });
  add("Compiles", [](auto& each) { return format_count(each.compiles); });
  add("Graph breaks", [](auto& each) { return format_count(each.graph_breaks); });
  add("Recompiles", [](auto& each) { return format_count(each.recompiles); });
  add("Compile time", [](auto& each) { return seconds_of(each.compile_seconds); });
  add("Step time", [](auto& each) { return seconds_of(each.step_seconds); });
  return '\n' + table.render("  ");
}

std::string render_trial(const fix::Trial& trial) {
  const bool is_kept = trial.outcome == fix::TrialOutcome::kKept;
  const std::string_view text = trial.remedy.text;
  return concat("  ", styled(is_kept ? Style::kGreen : Style::kYellow, outcome_of(trial) + ": "),
                subject_of(trial), '\n',
                render_detail("Tried", sentence(before(text, ". ")), "    "),
                render_detail("Found", trial.reason, "    "));
}

std::string render_untried(const fix::Fix& fix) {
  std::string text;
  for (const api::Finding& finding : fix.findings) {
    std::string reasons;
    for (const fix::Untried& each : fix.untried) {
      const std::string line = concat("    - ", each.reason, '\n');
      if (each.finding == finding.id && !contains(reasons, line)) reasons += line;
    }
    if (!reasons.empty())
      text += concat("  ", finding.rule, where_of(finding.user_place), '\n', reasons);
  }
  return text;
}

std::string render_patch(std::string_view patch) {
  std::string text;
  while (!patch.empty()) {
    const std::string_view line = take_line(patch);
    text += line.starts_with('+')   ? styled(Style::kGreen, line)
            : line.starts_with('-') ? styled(Style::kRed, line)
                                    : std::string(line);
    text += '\n';
  }
  return text;
}

}  // namespace

std::string render_trial_briefly(const fix::Trial& trial) {
  return concat(subject_of(trial), ": ", outcome_of(trial), '.');
}

std::string render_fix(const fix::Fix& fix) {
  const auto needs_action = [](const api::Finding& each) {
    return each.severity != Severity::kInfo;
  };
  const std::string left = render_findings(those_where(fix.findings, needs_action), SIZE_MAX, "");
  const auto render_change = [](const std::string& change) { return concat("  - ", change, '\n'); };
  const std::string_view ending = fix.written
                                      ? "\nThe patch has been applied.\n"
                                      : "\nNo file was changed. Add --write to apply the patch.\n";
  return concat(
      styled(Style::kBold, fix.verdict), '\n', fix.before.compiles == 0 ? "" : render_measures(fix),
      render_section("Trials", render_each(fix.trials, render_trial)),
      render_section(
          fix.patch.empty() ? "What is left" : "What is left, by the patched files' lines", left),
      render_section("Why tlview could not apply more of that advice", render_untried(fix)),
      render_section("What the patch changes besides", render_each(fix.changes, render_change)),
      render_section("Patch", render_patch(fix.patch)), render_notes(fix.notes),
      fix.patch.empty() ? "" : ending);
}

}  // namespace tlview::cli
