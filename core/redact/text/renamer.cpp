#include "redact/text/renamer.h"

#include <algorithm>

#include "redact/text/tokens.h"
#include "redact/text/vocabulary.h"

namespace tlview::redact {
namespace {

// How Dynamo and export begin the names that they make by joining the user's.
bool is_generated_compound(std::string_view name) {
  return begins_with_any(name, {"l_", "L_", "g_", "G_", "p_", "b_", "c_", "self_", "getattr_",
                                "torch_dynamo_resume_in_", "__import_", "__resume_at"});
}

// "hidden_3" is a graph's fourth node called "hidden".
std::string_view without_counter(std::string_view name) {
  const std::string_view counter = after_last(name, "_");
  return counter.size() < name.size() && parse_integer<uint32_t>(counter) ? before_last(name, "_")
                                                                          : name;
}

// Whether the name follows "torch." or the like, however many names back.
bool is_in_torch_namespace(std::string_view line, size_t at) {
  constexpr size_t kLongestNamespace = 200;
  size_t start = at;
  while (start > 0 && at - start < kLongestNamespace &&
         (is_word_char(line[start - 1]) || line[start - 1] == '.'))
    --start;
  return start < at &&
         is_listed(" torch aten prims tl triton extern_kernels operator math libdevice ",
                   before(line.substr(start, at - start), "."));
}

bool stands_as_users(std::string_view line, size_t at, size_t length, Context context,
                     bool is_plain_word) {
  const char previous = at > 0 ? line[at - 1] : ' ';
  const std::string_view next = line.substr(at + length, 2);
  if (context == Context::kKey || is_in_torch_namespace(line, at)) return false;
  if (is_plain_word && previous == '.' && next.starts_with('(')) return false;  // a tensor's method
  if (next.starts_with('=') && next != "==") return false;  // a keyword argument
  if (context == Context::kCode || !is_plain_word) return true;
  const bool ends_sentence = next == "." || next == ". ";
  return contains("'\"`[.=", {&previous, 1}) ||
         (!next.empty() && !ends_sentence && contains("\"`[.(", next.substr(0, 1)));
}

}  // namespace

bool Renamer::is_known(std::string_view name) const {
  return knowledge_.public_words.contains(name) || is_made_of_known_words(name);
}

void Renamer::replace(std::string_view name, Verdict& verdict) {
  constexpr size_t kShortestHash = 32;
  const bool is_hash = name.size() >= kShortestHash && !contains(name, "_");
  const Replacement& replacement =
      knowledge_.pseudonyms.of(is_hash ? Kind::kHash : Kind::kIdentifier, name);
  verdict.text += replacement.pseudonym;
  verdict.replaced.push_back(&replacement);
}

// Replaces the user's names among the parts, longest first, so that they match their other uses.
Renamer::Verdict Renamer::judge_compound(std::string_view name) {
  constexpr size_t kMostPartsInName = 12;
  const std::vector<std::string_view> parts = split(name, "_");
  const size_t fixed = name.starts_with("torch_dynamo_resume_in_") ? 4 : 1;
  Verdict verdict;
  for (size_t first = 0; first < parts.size();) {
    if (first != 0) verdict.text += '_';
    size_t count = first < fixed || parts[first] == "at"
                       ? 0
                       : std::min(parts.size() - first, kMostPartsInName);
    for (; count > 0; --count) {
      const std::string_view last = parts[first + count - 1];
      const std::string_view joined(parts[first].data(), last.data() + last.size());
      const auto by_case = knowledge_.names_by_lower_case.find(joined);
      if (!knowledge_.names.contains(joined) && by_case == knowledge_.names_by_lower_case.end())
        continue;
      replace(knowledge_.names.contains(joined) ? joined : by_case->second, verdict);
      break;
    }
    if (count == 0 && !is_pseudonym(parts[first]) && !is_known(parts[first])) {
      replace(parts[first], verdict);
    } else if (count == 0) {
      verdict.text += parts[first];
    }
    first += std::max<size_t>(count, 1);
  }
  return verdict.replaced.empty() ? Verdict{} : verdict;
}

Renamer::Verdict Renamer::judge(std::string_view name) {
  const std::string_view stem = knowledge_.names.contains(name) ? name : without_counter(name);
  const bool is_users = knowledge_.names.contains(stem) && !knowledge_.public_words.contains(stem);
  if (is_pseudonym(stem) || is_reserved_word(name)) return {};
  if (!is_users && is_generated_compound(name)) {
    const bool resumes_public = knowledge_.public_words.contains(FunctionName::parse(name).written);
    return resumes_public ? Verdict{} : judge_compound(name);
  }
  if (!is_users && is_known(stem)) return {};
  Verdict verdict{.is_ambiguous = is_known(stem), .is_plain_word = is_plain_word(stem)};
  replace(stem, verdict);
  verdict.text += name.substr(stem.size());
  return verdict;
}

void Renamer::rename(std::string_view line, size_t at, size_t length, Context context,
                     std::string& output) {
  const std::string_view name = line.substr(at, length);
  auto entry = verdicts_.find(name);
  if (entry == verdicts_.end()) entry = verdicts_.emplace(name, judge(name)).first;
  const Verdict& verdict = entry->second;
  if (verdict.text.empty() || (verdict.is_ambiguous && !stands_as_users(line, at, length, context,
                                                                        verdict.is_plain_word))) {
    output += name;
    return;
  }
  output += verdict.text;
  for (const Replacement* each : verdict.replaced) tally_.add(each->kind, each->original);
}

}  // namespace tlview::redact
