#include "report/sarif.h"

#include <array>

#include "base/json.h"
#include "base/percent_encoding.h"
#include "base/printable.h"
#include "base/ranges.h"
#include "base/text.h"
#include "report/culprits.h"
#include "report/markdown.h"

namespace tlview {
namespace {

Json sarif_text(std::string_view text) { return Json::object({{"text", text}}); }

// In a message, braces would make a placeholder, and `[text](target)` a link.
Json sarif_message(std::string_view text) {
  return sarif_text(replace_all(replace_all(replace_all(text, "{", "{{"), "}", "}}"), "](", "] ("));
}

const char* level_of(Severity severity) {
  return std::array{"error", "warning", "note"}[static_cast<size_t>(severity)];
}

Json help_of(const Rule& rule, const std::string& cause) {
  std::string text = cause;
  std::string markdown = markdown_text(cause);
  for (const RemedyForm& form : rule.remedies) {
    const Remedy remedy = unfilled(form);
    const std::string label = concat("Remedy", caveat_of(remedy.effect),
                                     form.since.empty() ? "" : ", from PyTorch ", form.since, ':');
    text += concat("\n\n", label, ' ', remedy.text, remedy.code.empty() ? "" : "\n", remedy.code);
    markdown += concat("\n\n**", label, "** ", markdown_text(remedy.text));
    if (!remedy.code.empty()) markdown += concat("\n\n```python\n", remedy.code, "\n```");
  }
  if (!rule.example.empty())
    markdown += concat("\n\n**Example:**\n\n```diff\n", rule.example, "\n```");
  return Json::object({{"text", text}, {"markdown", markdown}});
}

Json sarif_rule(const Rule* rule) {
  const std::string cause = replace_all(rule->cause, "\n", " ");
  Json described;
  described["id"] = rule->id;
  described["shortDescription"] = sarif_text(rule->title);
  described["fullDescription"] = sarif_text(cause);
  described["help"] = help_of(*rule, cause);
  described["defaultConfiguration"]["level"] = level_of(rule->severity);
  return described;
}

Json sarif_location(const Frame& place, std::string_view root) {
  const std::string file = replace_all(place.file, "\\", "/");
  const std::string top = replace_all(root, "\\", "/");
  const std::string_view path = path_in_repository(file, top);
  const bool has_drive = path.substr(std::min<size_t>(path.size(), 1)).starts_with(":/");
  Json location;
  Json& physical = location["physicalLocation"];
  Json& artifact = physical["artifactLocation"];
  if (has_drive || path.starts_with('/')) {
    artifact["uri"] = concat("file://", has_drive ? "/" : "", percent_encoded(path, "/.-~:"));
  } else {
    artifact["uri"] = percent_encoded(path, "/.-~");
    artifact["uriBaseId"] = "%SRCROOT%";
  }
  physical["region"]["startLine"] = std::max(place.line, 1U);
  return location;
}

}  // namespace

std::string sarif_log(const std::vector<Check>& checks, const std::vector<Culprit>& culprits,
                      std::string_view root, std::string_view log_file) {
  std::vector<const Rule*> rules;
  Json results = Json::array();
  for (const Culprit& culprit : culprits) {
    const Rule* rule = culprit.root.advice.rule;
    const Frame& place = culprit.root.leading_place();
    if (!is_among(rule, rules)) rules.push_back(rule);
    Json& result = results.emplace_back();
    result["ruleId"] = rule->id;
    result["ruleIndex"] = std::ranges::find(rules, rule) - rules.begin();
    result["level"] = level_of(culprit.root.severity);
    result["message"] = sarif_message(describe_culprit(culprit));
    result["locations"].push_back(sarif_location(place ? place : Frame{.file = log_file}, root));
  }
  Json invocation;
  invocation["executionSuccessful"] = checks.front().passed;  // that the log is whole
  for (const Check& check : checks) {
    if (check.passed) continue;
    invocation["toolExecutionNotifications"].push_back(
        Json::object({{"level", "error"}, {"message", sarif_message(printable(check.message))}}));
  }
  Json log;
  log["$schema"] = "https://json.schemastore.org/sarif-2.1.0.json";
  log["version"] = "2.1.0";
  Json& run = log["runs"].emplace_back();
  run["tool"]["driver"]["name"] = "tlview";
  run["tool"]["driver"]["rules"] = map_each(rules, sarif_rule);
  run["invocations"].push_back(std::move(invocation));
  run["results"] = std::move(results);
  return to_text(log, 1) + '\n';
}

}  // namespace tlview
