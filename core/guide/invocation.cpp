#include <algorithm>

#include "base/text.h"
#include "guide/setting.h"

namespace tlview::guide {
namespace {

std::string_view python_value(const Part& part) {
  if (part.is_artifact()) return "True";
  if (part.level == Level::kErrors) return "logging.ERROR";
  return part.level == Level::kDebug ? "logging.DEBUG" : "logging.INFO";
}

// Some became keywords a release or two late, and `modules` works in those releases too.
bool is_always_keyword(const Part& part) {
  return part.option != nullptr &&
         part.option->registration.keyword_releases == part.option->registration.releases;
}

std::string_view key_in_modules(const Part& part) {
  return part.name == "all" ? std::string_view("torch") : part.name;
}

// Python takes a name once, and in TORCH_LOGS its last mention decides.
std::vector<const Part*> last_mentions(const Setting& setting) {
  std::vector<const Part*> parts;
  for (const Part& part : setting.parts) {
    std::erase_if(parts, [&](const Part* earlier) {
      return key_in_modules(*earlier) == key_in_modules(part);
    });
    parts.push_back(&part);
  }
  return parts;
}

}  // namespace

std::string shell_line(const Setting& setting) {
  return concat("TORCH_LOGS=\"", setting.text(), "\" python train.py");
}

std::string set_logs_call(const Setting& setting) {
  const std::vector<const Part*> parts = last_mentions(setting);
  std::vector<std::string> arguments;
  std::vector<std::string> modules;
  for (auto at = parts.begin(); at != parts.end(); ++at) {
    const Part& part = **at;
    // set_logs applies its keywords in an order of its own, and then `modules` as written. So a
    // part that must win over an earlier one cannot be a keyword.
    const bool must_win = std::any_of(parts.begin(), at, [&](const Part* earlier) {
      return overlap(*earlier, part) && (earlier->level != part.level || !modules.empty());
    });
    if (is_always_keyword(part) && !must_win) {
      arguments.push_back(concat(part.name, '=', python_value(part)));
    } else {
      modules.push_back(concat('"', key_in_modules(part), "\": ", python_value(part)));
    }
  }
  if (!modules.empty()) arguments.push_back(concat("modules={", join(modules, ", "), '}'));
  const bool has_level = !std::ranges::all_of(setting.parts, &Part::is_artifact);
  return concat(has_level ? "import logging\n" : "", "torch._logging.set_logs(",
                join(arguments, ", "), ')');
}

}  // namespace tlview::guide
