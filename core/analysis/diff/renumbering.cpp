#include "analysis/diff/renumbering.h"

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.h"

namespace tlview {
namespace {

// Names that take a number with no underscore between.
constexpr auto kNumberedStems = std::to_array<std::string_view>({"arg", "buf", "s", "tmp", "u"});

// "add" for add and add_3, "arg" for arg2_1.
std::string_view stem_of(std::string_view name) {
  const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789_") + 1);
  if (stem.size() == name.size() || !is_digit(name.back())) return name;
  return name[stem.size()] == '_' || std::ranges::binary_search(kNumberedStems, stem) ? stem : name;
}

// The variables of a line of code: not its attributes, its strings or its comment.
std::vector<std::string_view> names_in(std::string_view line) {
  std::vector<std::string_view> names;
  for (size_t at = 0; at < line.size() && line[at] != '#';) {
    const size_t start = at;
    while (at < line.size() && is_word_char(line[at])) ++at;
    const char lead = start == 0 ? ' ' : line[start - 1];
    if (at == start) {
      ++at;
    } else if (!is_digit(line[start]) && lead != '.' && lead != '\'' && lead != '"') {
      names.push_back(line.substr(start, at - start));
    }
  }
  return names;
}

}  // namespace

std::string unnumbered(std::string_view line) {
  std::string key;
  const char* copied = line.data();
  for (const std::string_view name : names_in(line)) {
    key.append(copied, name.data()).append(stem_of(name));
    copied = name.data() + name.size();
  }
  key.append(copied, line.data() + line.size());
  const auto text = std::ranges::find_if(key, [](char c) { return c != ' '; });
  key.erase(std::unique(text, key.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
            key.end());
  return key;
}

bool Renumbering::accepts(std::string_view was, std::string_view now) {
  const std::vector<std::string_view> old_names = names_in(was);
  const std::vector<std::string_view> new_names = names_in(now);
  const bool defines_all = trim(was).starts_with("def ");
  const size_t assignment = was.find(" = ");
  bool corresponds = old_names.size() == new_names.size();
  for (size_t i = 0; i < std::min(old_names.size(), new_names.size()); ++i) {
    const std::string_view old_name = old_names[i];
    const std::string_view new_name = new_names[i];
    const std::string_view rest = was.substr(old_name.data() + old_name.size() - was.data());
    // Only the first assignment: FX goes on to free values by setting them to None.
    const bool is_defined =
        defines_all || (assignment != kNotFound && rest.size() >= was.size() - assignment &&
                        (rest.starts_with(':') || rest.starts_with(" = ")));
    if (is_defined) {
      forwards_[old_name] = new_name;
      backwards_[new_name] = old_name;
    } else if (forwards_.try_emplace(old_name, new_name).first->second != new_name ||
               backwards_.try_emplace(new_name, old_name).first->second != old_name) {
      corresponds = false;
    }
  }
  return corresponds;
}

}  // namespace tlview
