#include "rules/advice.h"

#include <algorithm>
#include <map>

#include "base/ranges.h"
#include "base/text.h"
#include "rules/catalogue.h"

namespace tlview {
namespace {

constexpr size_t kMaxMatchedBytes = 1024;

bool fits_pattern(std::string_view pattern, std::string_view text) {
  return contains(pattern, kCapture) ? matches(replace_all(pattern, kCapture, "*"), text)
                                     : matches(pattern, text);
}

bool all_hold(const Conditions& conditions, const Evidence& evidence) {
  return std::ranges::all_of(conditions, [&](const Condition& condition) {
    const auto fits = [&](const std::string& value) {
      return std::ranges::any_of(condition.patterns,
                                 [&](auto pattern) { return fits_pattern(pattern, value); });
    };
    return std::ranges::any_of(evidence[condition.clue], fits) != condition.is_negated;
  });
}

bool any_holds(const std::vector<Conditions>& alternatives, const Evidence& evidence) {
  return std::ranges::any_of(alternatives, [&](auto& each) { return all_hold(each, evidence); });
}

// In the catalogue's order, without those that ask for another subject.
const std::vector<const Rule*>& rules_about(const std::vector<std::string>& subjects) {
  static std::map<std::vector<std::string>, std::vector<const Rule*>> by_subject;
  const auto [known, is_new] = by_subject.try_emplace(subjects);
  if (!is_new) return known->second;
  Evidence bare("");
  for (const std::string& subject : subjects) bare.add(Clue::kSubject, subject);
  const auto allows = [&](Conditions conditions) {
    std::erase_if(conditions, [](const Condition& each) { return each.clue != Clue::kSubject; });
    return all_hold(conditions, bare);
  };
  for (const Rule& rule : all_rules()) {
    if (std::ranges::any_of(rule.matches, allows)) known->second.push_back(&rule);
  }
  return known->second;
}

// The first of the patterns on `detail` that made the rule match, and the text that it fits.
std::pair<std::string_view, std::string_view> find_fit(const Rule& rule, const Evidence& evidence) {
  const auto holds = [&](const Conditions& each) { return all_hold(each, evidence); };
  const auto match = std::ranges::find_if(rule.matches, holds);
  if (match == rule.matches.end()) return {};
  for (const Condition& condition : *match) {
    if (condition.clue != Clue::kDetail || condition.is_negated) continue;
    for (const std::string_view pattern : condition.patterns) {
      for (const std::string& text : evidence[Clue::kDetail]) {
        if (fits_pattern(pattern, text)) return {pattern, text};
      }
    }
  }
  return {};
}

// It goes into code and commands, so it ends at any character that could mean something there.
std::string_view captured_name(std::string_view pattern, std::string_view text) {
  if (!contains(pattern, kCapture)) return {};
  for (const std::string_view part : split(before(pattern, kCapture), "*")) {
    if (!part.empty()) text = after(text, part);
  }
  text = {text.begin(), std::ranges::find_if_not(
                            text, [](char c) { return is_word_char(c) || c == '.' || c == ':'; })};
  return text.substr(0, text.find_last_not_of(".:") + 1);
}

// From the line that the pattern begins on, or from the start of a sentence that was wrapped.
std::string_view from_matched_line(std::string_view pattern, std::string_view text) {
  consume(pattern, "*");
  const size_t at = text.find(before(before(pattern, kCapture), "*"));
  size_t start = at == kNotFound ? 0 : text.rfind('\n', at) + 1;
  if (start > 1 && is_word_char(text[start - 2]) && text[start] >= 'a')
    start = text.rfind('\n', start - 2) + 1;
  return text.substr(start);
}

std::pair<uint32_t, uint32_t> major_and_minor(std::string_view version) {
  const uint32_t major = consume_integer<uint32_t>(version).value_or(0);
  consume(version, ".");
  return {major, consume_integer<uint32_t>(version).value_or(0)};
}

// `quote` gives nothing for a clue that is lacking, and then so does this.
template <typename Quote>
std::optional<std::string> fill_form(std::string_view form, Quote quote) {
  std::string filled;
  for (const FormPiece& piece : split_form(form)) {
    filled += piece.words;
    const std::optional<std::string> value = piece.clue ? quote(*piece.clue, filled) : "";
    if (!value && !piece.is_optional) return std::nullopt;
    filled += value.value_or("");
  }
  return filled;
}

template <typename Quote>
std::optional<Remedy> fill_remedy(const RemedyForm& form, Quote quote) {
  constexpr size_t kMaxSpanBytes = 120;
  const auto in_prose = [&](Clue clue, const std::string& so_far) -> std::optional<std::string> {
    std::optional<std::string> value = quote(clue);
    const bool is_in_span = std::ranges::count(so_far, '`') % 2 == 1;
    return value && is_in_span ? replace_all(shorten(*value, kMaxSpanBytes), "`", "'") : value;
  };
  const auto text = fill_form(form.text, in_prose);
  const auto python = fill_form(form.code, [&](Clue clue, auto&) { return quote(clue); });
  if (!text || !python) return std::nullopt;
  return Remedy{trim(replace_all(*text, "\n", " ")), *python, form.effect, form.placement};
}

Omitted<Text> diff_of(const Remedy& remedy, const Evidence& evidence) {
  const std::string added = "+" + replace_all(remedy.code, "\n", "\n+");
  if (remedy.placement == CodePlace::kStart) return Text(added);
  const std::vector<std::string>& line = evidence[Clue::kCode];
  // An `if` goes on in lines that the log lacks.
  const bool is_whole_check = remedy.placement == CodePlace::kCheck &&
                              !evidence[Clue::kCondition].empty() && !line.front().ends_with(':');
  if (remedy.placement != CodePlace::kLine && !is_whole_check) return std::nullopt;
  return line.empty() ? Omitted<Text>() : Text(concat('-', line.front(), '\n', added));
}

}  // namespace

Advice advise(const Evidence& evidence) {
  for (const Rule* rule : rules_about(evidence[Clue::kSubject])) {
    if (any_holds(rule->matches, evidence)) return apply(*rule, evidence);
  }
  return {};
}

Advice apply(const Rule& rule, const Evidence& evidence) {
  Advice advice = {&rule, any_holds(rule.harmless, evidence) ? Severity::kInfo : rule.severity};
  const auto fit = find_fit(rule, evidence);
  advice.matched = from_matched_line(fit.first, fit.second).substr(0, kMaxMatchedBytes);
  advice.knows_words = !fit.first.empty();
  const std::string name(captured_name(fit.first, fit.second));
  const auto quote = [&](Clue clue) {
    if (clue == Clue::kName && !name.empty()) return std::optional(name);
    return evidence[clue].empty() ? std::nullopt : std::optional(evidence[clue].front());
  };
  for (const RemedyForm& form : rule.remedies) {
    if (major_and_minor(evidence.torch_version) < major_and_minor(form.since) ||
        !all_hold(form.conditions, evidence))
      continue;
    if (auto remedy = fill_remedy(form, quote)) {
      remedy->diff = diff_of(*remedy, evidence);
      advice.remedies.push_back(std::move(*remedy));
    }
  }
  if (advice.severity != rule.severity && !advice.remedies.empty() &&
      !advice.next_step().starts_with("Nothing"))
    advice.remedies.front().text.insert(0, "This is optional. ");
  return advice;
}

std::vector<Ground> grounds_of(const Rule& rule, const Evidence& evidence) {
  std::vector<Ground> grounds;
  std::vector<const Conditions*> asked =
      map_each(rule.matches, [](const Conditions& each) { return &each; });
  for (const Conditions& conditions : rule.harmless) asked.push_back(&conditions);
  for (const RemedyForm& form : rule.remedies) {
    asked.push_back(&form.conditions);
    if (!all_hold(form.conditions, evidence)) continue;
    // A remedy quotes a clue's first value, so these come first.
    for (const std::string_view text : {form.text, form.code}) {
      for (const FormPiece& piece : split_form(text)) {
        if (piece.clue && !evidence[*piece.clue].empty())
          grounds.push_back({*piece.clue, evidence[*piece.clue].front()});
      }
    }
  }
  for (const Conditions* conditions : asked) {
    for (const Condition& condition : *conditions) {
      for (const std::string_view pattern : condition.patterns) {
        const auto& values = evidence[condition.clue];
        const auto fit =
            std::ranges::find_if(values, [&](auto& each) { return fits_pattern(pattern, each); });
        if (fit != values.end())
          grounds.push_back({condition.clue, std::string(pattern), true,
                             std::string(captured_name(pattern, *fit))});
      }
    }
  }
  return grounds;
}

Remedy unfilled(const RemedyForm& form) {
  const auto quote = [](Clue clue) { return std::optional(concat('<', name_of(clue), '>')); };
  return fill_remedy(form, quote).value_or(Remedy());
}

}  // namespace tlview
