#include "guide/setting.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"
#include "guide/options.h"

namespace tlview::guide {
namespace {

// Counts insertions, deletions, replacements, and swaps of neighbours.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  std::vector<size_t> above = row;
  std::vector<size_t> two_above = row;
  for (size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

size_t common_prefix(std::string_view a, std::string_view b) {
  return static_cast<size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
}

// The current option that `typed` most likely stands for, or nothing if none is close.
std::string_view nearest_option(std::string_view typed) {
  constexpr size_t kLongestTyped = 64;
  constexpr size_t kShortestFragment = 3;
  constexpr size_t kLargestSlip = 2;
  constexpr size_t kShortestStem = 7;
  if (typed.size() > kLongestTyped) return {};
  const std::string word = replace_all(lower_case(typed), "-", "_");

  std::string_view nearest;
  size_t least = std::max<size_t>(word.size() / 3, 1) + 1;
  std::string_view related;  // for `breaks`, `dist_ddp` or `recompilations`
  for (const Option& option : all_options()) {
    if (!option.is_current()) continue;
    const std::string_view name = option.name();
    if (const size_t distance = edit_distance(word, name); distance < least) {
      least = distance;
      nearest = name;
    }
    const bool is_related = (word.size() >= kShortestFragment && contains(name, word)) ||
                            word.ends_with(concat('_', name)) ||
                            common_prefix(word, name) >= std::max(kShortestStem, name.size() - 2);
    if (is_related && related.empty()) related = name;
  }
  const bool is_slip = !nearest.empty() && least <= kLargestSlip;
  return is_slip || related.empty() ? nearest : related;
}

// The components in a row have loggers in common.
constexpr auto kSharingLoggers = std::to_array<std::array<std::string_view, 3>>({
    {"dynamo", "dynamic", "export"},
    {"distributed", "ddp"},
    {"all", "torch"},
});

constexpr std::string_view kVariable = "TORCH_LOGS";

// The variable of a command that is ours, or else was meant to be.
std::string_view variable_in(std::string_view text) {
  constexpr size_t kLargestSlip = 2;
  if (contains(text, concat(kVariable, '='))) return kVariable;
  for (const std::string_view word : split(text, " ")) {
    const std::string_view name = before(word, "=");
    if (name != word && name.size() <= kVariable.size() + kLargestSlip &&
        edit_distance(lower_case(name), lower_case(kVariable)) <= kLargestSlip)
      return name;
  }
  return {};
}

std::string_view value_in(std::string_view text, std::string_view variable) {
  text = trim(text);
  const bool is_command = !variable.empty();
  if (is_command) text = after(text, concat(variable, '='));
  for (const std::string_view quote : {"\"", "'"}) {
    if (consume(text, quote)) return before(text, quote);
  }
  return is_command ? before(text, " ") : text;
}

bool is_module_path(std::string_view name) {
  return contains(name, ".") && std::ranges::none_of(split(name, "."), &std::string_view::empty);
}

// The package that is meant by `torch.dynamo` and the like, or nothing.
std::string with_private_package(std::string_view name) {
  if (!consume(name, "torch.")) return {};
  const std::string_view package = before(name, ".");
  const bool is_private = package == "dynamo" || package == "inductor" || package == "functorch";
  return is_private ? concat("torch._", name) : "";
}

Part parse_part(std::string_view text) {
  Part part{.text = std::string(text)};
  std::string_view name = text;
  if (consume(name, "+")) {
    part.level = Level::kDebug;
  } else if (consume(name, "-")) {
    part.level = Level::kErrors;
  }
  part.name = name;
  part.option = find_option(name);

  const auto refuse = [&](std::string problem, std::string_view meant) {
    part.problem = std::move(problem);
    if (!meant.empty()) part.suggestion = concat(text.substr(0, text.size() - name.size()), meant);
  };
  if (name.empty()) {
    refuse("A name is missing. PyTorch refuses a comma or a sign that has none after it.", "");
  } else if (name != trim(name)) {
    refuse("PyTorch allows a space only after a comma.", trim(name));
  } else if (contains(name, " ") || contains(name, ";")) {
    const std::string spaced = replace_all(name, ";", " ");
    std::vector<std::string_view> words = split(spaced, " ");
    std::erase(words, std::string_view());
    const std::string joined = join(words, "_");
    refuse("Names are separated by commas, and hold no spaces.",
           find_option(joined) != nullptr ? joined : join(words, ","));
  } else if (!std::ranges::all_of(name, [](char c) { return is_word_char(c) || c == '.'; })) {
    refuse("A name has only letters, digits, `_` and `.`, after at most one `+` or `-`.",
           nearest_option(name));
  } else if (part.option != nullptr && !part.option->is_current()) {
    refuse(concat("Only PyTorch ", describe_releases(part.option->registration.releases), " has ",
                  code(name), "."),
           nearest_option(name));
  } else if (const std::string package = with_private_package(name); !package.empty()) {
    refuse(concat("PyTorch has no module ", code(name), "."), package);
  } else if (part.option == nullptr && !is_module_path(name)) {
    refuse(concat(code(name),
                  " is not an option, so `import torch` fails unless it is the name of "
                  "an installed module."),
           nearest_option(name));
  }
  return part;
}

std::string_view describe_level(Level level) {
  if (level == Level::kErrors) return "only errors";
  return level == Level::kDebug ? "every message, down to debug" : "messages from info up";
}

}  // namespace

bool Setting::is_valid() const {
  return std::ranges::all_of(parts, [](const Part& part) { return part.problem.empty(); });
}

Releases Setting::releases() const {
  Releases common = known_releases();
  for (const Part& part : parts) {
    if (part.option != nullptr) common &= part.option->registration.releases;
  }
  return common;
}

std::string Setting::text() const { return join(map_each(parts, &Part::text), ","); }

std::string Setting::corrected() const {
  if (is_valid()) return {};
  std::vector<std::string_view> texts;
  for (const Part& part : parts) {
    if (part.name.empty()) continue;
    texts.emplace_back(part.suggestion.empty() ? part.text : part.suggestion);
  }
  const std::string candidate = join(texts, ",");
  return parse_setting(candidate).is_valid() ? candidate : "";
}

Setting parse_setting(std::string_view text) {
  const std::string_view variable = variable_in(text);
  const std::string_view value = value_in(text, variable);
  if (value.empty()) return {};
  if (value == "help" || value == "+help") return {{{std::string(value), "help"}}};
  Setting setting;
  for (std::string_view piece : split(value, ",")) {
    while (!setting.parts.empty() && (consume(piece, " ") || consume(piece, "\t"))) {
    }
    setting.parts.push_back(parse_part(piece));
  }
  if (!variable.empty() && variable != kVariable) {
    setting.parts.insert(setting.parts.begin(),
                         {.text = concat(variable, '='),
                          .problem = concat("PyTorch does not read ", code(variable),
                                            ". The variable is ", code(kVariable), '.')});
  }
  return setting;
}

bool overlap(const Part& one, const Part& other) {
  if (one.is_artifact() || other.is_artifact()) return false;
  // A module's path covers its submodules, and any of those may be a component's logger.
  if (one.option == nullptr || other.option == nullptr || one.name == other.name) return true;
  return std::ranges::any_of(kSharingLoggers, [&](const auto& names) {
    return std::ranges::count(names, one.name) + std::ranges::count(names, other.name) == 2;
  });
}

std::string explain(const Setting& setting, const Part& part) {
  if (setting.asks_for_help()) return "Makes `import torch` stop with a list of the options.";
  if (part.option == nullptr) {
    return concat("Shows ", describe_level(part.level), " from the module ", code(part.name),
                  ". `import torch` fails if there is no such module.");
  }
  const std::string_view summary = part.option->description.summary;
  if (part.is_artifact()) {
    if (part.level == Level::kInfo) return std::string(summary);
    return concat(summary, part.level == Level::kDebug
                               ? " The `+` makes no difference to an artifact."
                               : " The `-` does not silence an artifact: it is turned on.");
  }
  std::string text = concat(summary, " Shows ", describe_level(part.level), ".");
  for (const Part& later : std::span(setting.parts).subspan(&part - setting.parts.data() + 1)) {
    if (later.option != nullptr && later.level != part.level && overlap(part, later)) {
      return concat(text, ' ', code(later.text),
                    " comes later, and wins for the loggers that they share.");
    }
  }
  return text;
}

}  // namespace tlview::guide
