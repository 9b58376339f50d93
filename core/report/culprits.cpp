#include "report/culprits.h"

#include "base/printable.h"
#include "base/ranges.h"
#include "base/text.h"

namespace tlview {

std::string describe_culprit(const Culprit& culprit) {
  constexpr size_t kConsequencesNamed = 3;
  const auto& [root, consequences] = culprit;
  const Remedy& remedy = root.advice.remedies.front();
  std::string text = concat(root.message, "\nNext", caveat_of(remedy.effect), ": ", remedy.text,
                            remedy.code.empty() ? "" : "\n", remedy.code);
  for (const Finding* each : first_of(consequences, kConsequencesNamed))
    text += "\nLeads to: " + each->message;
  if (consequences.size() > kConsequencesNamed)
    text += concat("\nAnd to ", consequences.size() - kConsequencesNamed, " more.");
  return printable(concat(text, "\nFor more: tlview explain ", root.advice.rule_id()));
}

std::string_view path_in_repository(std::string_view file, std::string_view root) {
  if (!root.empty()) consume(file, concat(root, root.ends_with('/') ? "" : "/"));
  while (consume(file, "./")) continue;
  return file;
}

}  // namespace tlview
