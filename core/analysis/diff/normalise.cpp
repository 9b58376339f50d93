#include "analysis/diff/normalise.h"

#include <algorithm>
#include <array>
#include <vector>

#include "base/text.h"

namespace tlview {
namespace {

constexpr std::string_view kGone = "…";

// Names that go on with a counter, a line number or a random part.
constexpr auto kGeneratedPrefixes = std::to_array<std::string_view>(
    {"__builtins_dict___", "__compiled_fn_", "__resume_at_", "__comprehension_", "torchinductor_"});

// What comes before a number that says nothing about the program.
constexpr auto kBeforeLooseNumbers = std::to_array<std::string_view>(
    {".py:", ", line ", "<eval_with_key>.", "<string>:", "graph id: ", "latency = ", "AOT ID: ['",
     "_ns\": ", "_time\": ", "_us\": ", "_ms\": "});

bool is_path_char(char c) {
  return is_word_char(c) || c == '/' || c == '.' || c == '-' || c == '+' || c == '@' ||
         static_cast<unsigned char>(c) >= 0x80;
}

// PyTorch's keys are base 32, and hex otherwise.
bool is_hash(std::string_view word) {
  constexpr size_t kShortestHex = 12;
  constexpr size_t kShortestKey = 32;
  if (word.size() < kShortestHex) return false;
  if (word.size() >= kShortestKey) {
    return word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") == kNotFound;
  }
  return is_lower_case_hex(word) && !std::ranges::all_of(word, is_digit);
}

// In decimal, as id() gives it. Round numbers are the program's own.
bool is_address(std::string_view word) {
  constexpr size_t kShortestHex = 8;
  constexpr size_t kShortestDecimal = 14;
  if (consume(word, "0x")) return word.size() >= kShortestHex && word.size() < 16;
  if (word.size() < kShortestDecimal) return false;
  const uint64_t number = parse_integer<uint64_t>(word).value_or(0);
  return number > uint64_t{1} << 44U && number < uint64_t{1} << 48U && number % 8 == 0 &&
         number % 100'000 != 0 && number % (1U << 20U) != 0;
}

class Normaliser {
 public:
  explicit Normaliser(std::string_view renamed) : renamed_(renamed) {}

  std::string run(std::string_view text) {
    output_.reserve(text.size());
    while (!text.empty()) {
      const auto size =
          static_cast<size_t>(std::ranges::find_if_not(text, is_path_char) - text.begin());
      if (size == 0) {
        output_ += text.front();
        if (text.front() == '\n') checks_identity_ = false;
      } else {
        add_run(text.substr(0, size), text.substr(size));
      }
      text.remove_prefix(std::max<size_t>(size, 1));
    }
    return std::move(output_);
  }

 private:
  // A run of the characters that paths have, which may as well be a formula such as a/b.
  void add_run(std::string_view run, std::string_view following) {
    const size_t slash = run.rfind('/');
    const bool is_absolute = run.starts_with('/') && run.find_first_not_of('/') < slash;
    if (slash != kNotFound && (is_absolute || run.ends_with(".py"))) run.remove_prefix(slash + 1);
    if (run == renamed_ || (is_absolute && run.starts_with("tmp"))) {
      output_ += concat(kGone, run.ends_with(".py") ? ".py" : "");
      return;
    }
    while (!run.empty()) {
      const auto size =
          static_cast<size_t>(std::ranges::find_if_not(run, is_word_char) - run.begin());
      if (size == 0) {
        output_ += run.front();
        run.remove_prefix(1);
      } else if (is_digit(run.front()) && is_loose(run.size() == size ? following : "")) {
        output_ += kGone;
        run.remove_prefix(std::min(run.find_first_not_of("0123456789."), run.size()));
      } else {
        add_word(run.substr(0, size));
        run.remove_prefix(size);
      }
    }
  }

  bool is_loose(std::string_view following) const {
    if (checks_identity_ && output_.ends_with(", ") && following.starts_with(')')) return true;
    return std::ranges::any_of(kBeforeLooseNumbers,
                               [&](std::string_view lead) { return output_.ends_with(lead); });
  }

  void add_word(std::string_view word) {
    if (word == "___check_obj_id" || word == "___check_type_id") checks_identity_ = true;
    for (const std::string_view prefix : kGeneratedPrefixes) {
      if (!word.starts_with(prefix)) continue;
      output_.append(prefix).append(kGone);
      return;
    }
    const bool is_resume = contains(word, "torch_dynamo_resume_in_");
    for (;; output_ += '_') {
      const std::string_view part = word.substr(0, word.find('_'));
      const bool is_line = is_resume && output_.ends_with("_at_");
      output_ += is_line || is_hash(part) || is_address(part) ? kGone : part;
      if (part.size() == word.size()) return;
      word.remove_prefix(part.size() + 1);
    }
  }

  std::string_view renamed_;
  std::string output_;
  bool checks_identity_ = false;  // earlier on this line
};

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

std::string normalised(std::string_view text, std::string_view renamed) {
  return Normaliser(renamed).run(text);
}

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
