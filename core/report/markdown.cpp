#include "report/markdown.h"

#include <algorithm>

#include "analysis/environment/environment.h"
#include "analysis/summary/findings.h"
#include "analysis/summary/overview.h"
#include "base/printable.h"
#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview {
namespace {

constexpr size_t kFindingsReported = 20;

std::string escape_markdown(std::string_view text) {
  std::string escaped;
  for (size_t i = 0; i < text.size(); ++i) {
    const std::string_view rest = text.substr(i);
    // GitHub makes mentions, references and links out of these even when they are escaped.
    const bool could_link = rest.front() == '@' || rest.front() == '#' || rest.starts_with("://") ||
                            (rest.front() == '.' && text.substr(0, i).ends_with("www"));
    if (contains("\\`*_[]<>&|~$!#", rest.substr(0, 1))) escaped += '\\';
    escaped += rest.front();
    if (could_link) escaped += "<!---->";
  }
  return escaped;
}

std::string markdown_place(std::string_view lead, const Frame& place) {
  const std::string where =
      code(concat(short_path(place.file), place.line != 0 ? concat(':', place.line) : ""));
  return markdown_text(concat(lead, where, place.code.empty() ? "" : ": " + code(place.code))) +
         '\n';
}

// Indented, since no text can end such a block as it could a fence.
std::string markdown_code(std::string_view python, size_t margin) {
  const std::string line_start = '\n' + std::string(margin + 4, ' ');
  return python.empty()
             ? ""
             : concat(line_start, replace_all(printable(python), "\n", line_start), "\n\n");
}

std::string markdown_finding(size_t number, const Finding& finding,
                             const std::vector<const Finding*>& consequences) {
  constexpr size_t kConsequencesReported = 5;
  std::vector<std::string> facts;
  if (finding.step_seconds)
    facts.push_back(format_seconds(*finding.step_seconds) + " spent in each step");
  if (finding.seconds)
    facts.push_back(format_seconds(*finding.seconds) + (finding.step_seconds ? " compiling" : ""));
  if (finding.count > 1) facts.push_back(times(finding.count));
  std::vector<std::string> ids = distinct_ids(finding.compiles);
  for (std::string& id : ids) id = concat("`[", id, "]`");
  if (!ids.empty()) facts.push_back(list_of(ids, 4));

  const std::string marker = concat(number, ". ");
  const std::string bullet = std::string(marker.size(), ' ') + "- ";
  std::string text = concat(marker, finding.severity == Severity::kError ? "**Error:** " : "",
                            markdown_text(finding.message), '\n');
  if (finding.leading_place()) text += bullet + markdown_place("At ", finding.leading_place());
  if (finding.place && origin_of(finding.place.file) != Origin::kUser && finding.user_place)
    text += bullet + markdown_place("Inside ", finding.place);
  facts.push_back(concat("rule `", finding.advice.rule_id(), '`'));
  text += concat(bullet, join(facts, ", "), '\n');
  for (const Finding* other : first_of(consequences, kConsequencesReported))
    text += concat(bullet, "Leads to: ", markdown_text(other->message), '\n');
  if (consequences.size() > kConsequencesReported)
    text += concat(bullet, "And to ", consequences.size() - kConsequencesReported, " more.\n");
  const Remedy& remedy = finding.advice.remedies.front();
  return concat(text, bullet, "Next", caveat_of(remedy.effect), ": ", markdown_text(remedy.text),
                '\n', markdown_code(remedy.code, bullet.size()));
}

std::string markdown_findings(const std::vector<Finding>& findings) {
  const std::vector<const Finding*> leading = without_consequences(findings);
  std::string list;
  for (size_t i = 0; i < std::min(leading.size(), kFindingsReported); ++i) {
    std::vector<const Finding*> consequences;
    for (const Finding& other : findings) {
      if (other.caused_by == leading[i]->id) consequences.push_back(&other);
    }
    list += markdown_finding(i + 1, *leading[i], consequences);
  }
  if (leading.size() > kFindingsReported)
    list += concat("\nAnd ", count_of(leading.size() - kFindingsReported, "more finding"), ".\n");
  return findings.empty() ? list : list + '\n';
}

}  // namespace

std::string markdown_text(std::string_view message) {
  const std::string line = replace_all(printable(message), "\n", " ");
  const std::vector<std::string_view> pieces = split(line, "`");
  if (pieces.size() % 2 == 0 || contains(line, "``")) return escape_markdown(line);
  std::string text;
  for (size_t i = 0; i < pieces.size(); ++i) {
    text += i % 2 == 0 ? escape_markdown(pieces[i]) : concat('`', pieces[i], '`');
  }
  return text;
}

std::string markdown_checks(const std::vector<Check>& checks, const std::vector<Culprit>& culprits,
                            size_t most_bytes) {
  std::string report = concat("### tlview check\n\n", verdict_on(checks), "\n\n");
  for (const Check& check : checks)
    report +=
        concat(check.passed ? "Passed: " : "**Failed:** ", markdown_text(check.message), "\n\n");
  for (size_t i = 0; i < culprits.size(); ++i) {
    const std::string entry = markdown_finding(i + 1, culprits[i].root, culprits[i].consequences);
    if (report.size() + entry.size() > most_bytes)
      return concat(report, "\nAnd ", count_of(culprits.size() - i, "more cause"), ".\n");
    report += entry;
  }
  return report;
}

std::string markdown_report(Analyses& analyses) {
  const std::string_view title = analyses.has(Facet::kCompiles)  ? "torch.compile"
                                 : analyses.has(Facet::kOps)     ? "Operator"
                                 : analyses.has(Facet::kProfile) ? "Profile"
                                                                 : "CommDebugMode";
  const Overview overview = make_overview(analyses);
  std::string report =
      concat("### ", title, " summary\n\n", markdown_text(overview.verdict), "\n\n");
  report += markdown_findings(analyses.get<collect_findings>());

  std::vector<std::string> versions;
  for (const Field& version : read_environment(analyses.processes()).versions) {
    versions.push_back(markdown_text(concat(version.name, ' ', code(version.value))));
  }
  if (!versions.empty()) report += concat("Versions: ", join(versions, ", "), ".\n\n");
  return concat(report, "Made by tlview from the log with fingerprint `",
                analyses.log().fingerprint(), "`.\n");
}

}  // namespace tlview
