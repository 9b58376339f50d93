#include "rules/rule.h"

#include <algorithm>

#include "base/text.h"
#include "base/wording.h"

namespace tlview {
namespace {

template <NamedEnum Enum>
std::optional<Enum> value_called(std::string_view name) {
  constexpr auto kNames = names_of(Enum());
  const auto found = std::ranges::find(kNames, name);
  if (found == kNames.end()) return std::nullopt;
  return static_cast<Enum>(found - kNames.begin());
}

template <NamedEnum Enum>
Status read_name(std::string_view name, Enum& value) {
  const std::optional<Enum> named = value_called<Enum>(name);
  if (!named) return Error{concat(code(name), " is not one of ", join(names_of(Enum()), ", "))};
  value = *named;
  return Done{};
}

// What stands under one heading: a list of settings, then prose, then a block of code.
struct RuleSection {
  std::string_view heading;
  std::vector<std::pair<std::string_view, std::string_view>> settings;
  std::string_view prose;
  std::string_view code;

  static RuleSection parse(std::string_view text) {
    RuleSection section = {take_line(text)};
    for (text = trim(text); consume(text, "- ");) {
      const std::string_view setting =
          text.substr(0, std::min(text.find("\n- "), text.find("\n\n")));
      section.settings.emplace_back(before(setting, ":"), trim(after(setting, ":")));
      text = trim(text.substr(setting.size()));
    }
    section.prose = trim(before(text, "```"));
    section.code = before(after(after(text, "```"), "\n"), "\n```");
    return section;
  }
};

// "not code: `print(*`, `*.info(*`"
Status add_condition(std::string_view key, std::string_view value, Conditions& conditions) {
  Condition& condition = conditions.emplace_back();
  condition.is_negated = consume(key, "not ");
  const std::vector<std::string_view> pieces = split(value, "`");
  for (size_t index = 1; index < pieces.size(); index += 2)
    condition.patterns.push_back(pieces[index]);
  if (condition.patterns.empty()) return Error{concat(code(key), " has no pattern")};
  return read_name(key, condition.clue);
}

Status read_head(const RuleSection& section, Rule& rule) {
  rule.title = after(section.heading, "# ");
  rule.cause = section.prose;
  for (const auto& [key, value] : section.settings) {
    if (key != "severity" && key != "role") return Error{concat(code(key), " is no setting")};
    TL_CHECK(key == "role" ? read_name(value, rule.role) : read_name(value, rule.severity));
  }
  return Done{};
}

Status read_remedy(const RuleSection& section, RemedyForm& remedy) {
  remedy = {.text = section.prose, .code = section.code};
  for (const auto& [key, value] : section.settings) {
    if (key == "since") {
      remedy.since = value;
    } else if (key == "as") {
      remedy.as = value;
    } else if (key == "effect") {
      TL_CHECK(read_name(value, remedy.effect));
    } else if (key == "placement") {
      TL_CHECK(read_name(value, remedy.placement));
    } else {
      TL_CHECK(add_condition(key, value, remedy.conditions));
    }
  }
  return Done{};
}

Status read_section(const RuleSection& section, Rule& rule) {
  if (section.heading == "Remedy") return read_remedy(section, rule.remedies.emplace_back());
  if (section.heading == "Example") {
    rule.example = section.code;
  } else if (section.heading == "Not proved") {
    rule.unproved = section.prose;
  } else if (section.heading == "Match" || section.heading == "Harmless") {
    Conditions& conditions =
        (section.heading == "Match" ? rule.matches : rule.harmless).emplace_back();
    for (const auto& [key, value] : section.settings)
      TL_CHECK(add_condition(key, value, conditions));
  } else {
    return Error{concat(code(section.heading), " is no section")};
  }
  return Done{};
}

}  // namespace

Result<Rule> Rule::parse(std::string_view id, std::string_view text) {
  Rule rule = {.id = id};
  for (bool is_first = true; const std::string_view part : split(text, "\n## ")) {
    const RuleSection section = RuleSection::parse(part);
    const Status read =
        std::exchange(is_first, false) ? read_head(section, rule) : read_section(section, rule);
    if (!read) return Error{concat("In the rule ", id, ", ", read.error().message, '.')};
  }
  if (rule.matches.empty() || rule.remedies.empty() ||
      rule.example.empty() == rule.unproved.empty())
    return Error{concat("The rule ", id, " needs a match, a remedy, and an example or a reason.")};
  return rule;
}

std::vector<FormPiece> split_form(std::string_view form) {
  std::vector<FormPiece> pieces;
  for (size_t brace = form.find('{'); brace != kNotFound;) {
    std::string_view name = before(form.substr(brace + 1), "}");
    const size_t end = std::min(brace + name.size() + 2, form.size());
    const bool is_optional = consume_suffix(name, "?");
    if (const std::optional<Clue> clue = value_called<Clue>(name)) {
      pieces.push_back({form.substr(0, brace), clue, is_optional});
      form.remove_prefix(end);
      brace = form.find('{');
    } else {
      brace = form.find('{', brace + 1);
    }
  }
  pieces.push_back({form});
  return pieces;
}

}  // namespace tlview
