#include "report/annotations.h"

#include "base/printable.h"
#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"
#include "report/culprits.h"

namespace tlview {
namespace {

// GitHub shows ten errors of a step, and cuts a long one. The last is for the checks themselves.
constexpr size_t kCulpritsAnnotated = 9;
constexpr size_t kMaxAnnotationBytes = 4000;

std::string command_text(std::string_view text) {
  return replace_all(replace_all(shorten(printable(text), kMaxAnnotationBytes), "%", "%25"), "\n",
                     "%0A");
}

std::string command_property(std::string_view text) {
  return replace_all(replace_all(command_text(text), ":", "%3A"), ",", "%2C");
}

std::string annotation(const Culprit& culprit, std::string_view root) {
  const Frame& place = culprit.root.leading_place();
  const std::string_view file = path_in_repository(place.file, root);
  return concat("::error ", file.empty() ? "" : concat("file=", command_property(file), ','),
                place.line == 0 ? "" : concat("line=", place.line, ','),
                "title=", command_property(replace_all(culprit.root.kind, "_", " ")),
                "::", command_text(describe_culprit(culprit)), '\n');
}

}  // namespace

std::string github_annotations(const std::vector<Check>& checks,
                               const std::vector<Culprit>& culprits, std::string_view root) {
  std::string commands;
  for (const Culprit& culprit : first_of(culprits, kCulpritsAnnotated))
    commands += annotation(culprit, root);
  std::vector<std::string> lines;
  for (const Check& check : checks) {
    if (!check.passed) lines.push_back(check.message);
  }
  if (culprits.size() > kCulpritsAnnotated) {
    lines.push_back(concat("The job summary has ",
                           count_of(culprits.size() - kCulpritsAnnotated, "more cause"), '.'));
  }
  if (!lines.empty())
    commands += concat("::error title=tlview check::", command_text(join(lines, "\n")), '\n');
  return concat(commands, verdict_on(checks), '\n');
}

}  // namespace tlview
