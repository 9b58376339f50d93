#include "rules/catalogue.h"

#include <algorithm>

#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview {
namespace {

// Counting the letters of every rule would be more than Clang evaluates while compiling.
using namespace std::string_view_literals;

struct RuleFile {
  std::string_view id;
  std::string_view text;
};

constexpr RuleFile kRuleFiles[] = {
#include "rule_files.inc"
};

const RemedyForm* lender_of(const RemedyForm& borrower, const std::vector<Rule>& rules) {
  const Rule* rule = find_by(rules, borrower.as, &Rule::id);
  if (rule == nullptr) return nullptr;
  const auto found = std::ranges::find_if(rule->remedies, [&](const RemedyForm& each) {
    return each.placement == borrower.placement && each.as.empty();
  });
  return found == rule->remedies.end() ? nullptr : &*found;
}

void fill_borrowed_remedies(std::vector<Rule>& rules) {
  for (Rule& rule : rules) {
    for (RemedyForm& form : rule.remedies) {
      if (const RemedyForm* lender = lender_of(form, rules))
        form = {form.conditions, lender->since,  form.as,       lender->text,
                lender->code,    lender->effect, form.placement};
    }
  }
}

}  // namespace

const std::vector<Rule>& all_rules() {
  static const std::vector<Rule> kRules = [] {
    std::vector<Rule> rules;
    for (const auto& [id, text] : kRuleFiles) {
      if (Result<Rule> rule = Rule::parse(id, text)) rules.push_back(std::move(*rule));
    }
    fill_borrowed_remedies(rules);
    return rules;
  }();
  return kRules;
}

Result<const Rule*> rule_called(std::string_view id) {
  constexpr size_t kSuggested = 4;
  if (const Rule* rule = find_by(all_rules(), id, &Rule::id)) return rule;
  const std::string wanted = replace_all(lower_case(id), "_", "-");
  std::vector<std::string> similar;
  for (const Rule& rule : all_rules()) {
    if (contains(rule.id, wanted) || contains(wanted, rule.id)) similar.push_back(code(rule.id));
  }
  return Error{concat("There is no rule ", code(id), ". ",
                      similar.empty() ? "" : "Similar: " + list_of(similar, kSuggested) + ". ",
                      "`tlview explain` lists them all.")};
}

std::vector<std::string> catalogue_errors() {
  std::vector<std::string> errors;
  for (const auto& [id, text] : kRuleFiles) {
    if (const Result<Rule> rule = Rule::parse(id, text); !rule)
      errors.push_back(rule.error().message);
  }
  for (const Rule& rule : all_rules()) {
    if (is_among("", rule.remedies, &RemedyForm::text))
      errors.push_back(
          concat("The rule ", rule.id, " has a remedy with no text, nor any to borrow."));
  }
  return errors;
}

}  // namespace tlview
