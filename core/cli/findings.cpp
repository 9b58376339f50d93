#include "cli/findings.h"

#include <array>
#include <map>
#include <utility>

#include "base/text.h"
#include "base/wording.h"
#include "cli/rendering.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

constexpr size_t kRemediesShown = 2;
constexpr size_t kConsequencesShown = 4;

std::string render_consequences(const std::vector<const api::Finding*>& consequences,
                                size_t limit) {
  std::vector<std::string> lines =
      write_each(first_of(consequences, limit), [](const api::Finding* each) {
        const api::Place& place = leading_place(*each);
        return each->message +
               styled(Style::kDim, place ? concat(" (", render_short_place(*place), ')') : "");
      });
  if (consequences.size() > limit)
    lines.push_back(concat("And ", consequences.size() - limit, " more."));
  return render_detail("Leads to", join(lines, "\n"));
}

// The user's line, and beneath it the library's.
std::string render_places(const api::Finding& finding) {
  if (!finding.user_place) return render_frame(finding.place);
  const bool is_foreign = finding.place && finding.place->origin != Origin::kUser;
  return render_frame(finding.user_place) +
         render_detail("Inside",
                       is_foreign
                           ? concat(render_short_place(*finding.place),
                                    finding.place->function.empty() ? "" : " in ",
                                    FunctionName::parse(finding.place->function).title(),
                                    finding.place->code.empty() ? "" : "\n", finding.place->code)
                           : "");
}

std::string render_finding(const api::Finding& finding, std::string_view consequences) {
  constexpr std::array kStyles = {Style::kRed, Style::kYellow, Style::kDim};
  std::vector<std::string> facts;
  if (finding.step_seconds)
    facts.push_back(seconds_of(finding.step_seconds) + " spent in each step");
  if (finding.seconds)
    facts.push_back(seconds_of(finding.seconds) + (finding.step_seconds ? " compiling" : ""));
  if (finding.count != 1) facts.push_back(times(finding.count));
  if (!finding.compile_ids.empty()) facts.push_back(render_ids(finding.compile_ids));
  return concat(
      '\n',
      styled(kStyles[static_cast<size_t>(finding.severity)],
             concat(name_of(finding.severity), ": ")),
      styled(Style::kBold, finding.message), '\n', render_places(finding),
      render_detail(finding.seconds || finding.step_seconds ? "Cost" : "Seen", join(facts, ", ")),
      consequences, render_advice(finding.remedies, finding.rule));
}

}  // namespace

std::string render_remedy(std::string_view label, const Remedy& remedy) {
  return render_detail(concat(label, caveat_of(remedy.effect)), remedy.text) +
         (remedy.code.empty() ? "" : styled(Style::kGreen, indent(remedy.code, "      ")) + '\n');
}

std::string render_advice(const std::vector<Remedy>& remedies, std::string_view rule) {
  std::string text;
  for (const Remedy& remedy : first_of(remedies, kRemediesShown))
    text += render_remedy(text.empty() ? "Next" : "Or", remedy);
  return text + render_detail("Rule", rule);
}

std::string render_findings(const std::vector<api::Finding>& findings, size_t limit,
                            std::string_view option) {
  std::map<std::string_view, std::vector<const api::Finding*>> consequences;
  for (const api::Finding& finding : findings) consequences[finding.caused_by].push_back(&finding);
  const std::vector<const api::Finding*> leading = without_consequences(findings);
  std::string text;
  for (const api::Finding* finding : first_of(leading, limit)) {
    text += render_finding(*finding,
                           render_consequences(std::exchange(consequences[finding->id], {}),
                                               limit == SIZE_MAX ? limit : kConsequencesShown));
  }
  if (leading.size() > limit)
    text += concat("\nAnd ", count_of(leading.size() - limit, "smaller finding"), ": see ", option,
                   ".\n");
  return text;
}

}  // namespace tlview::cli
