#include "redact/text/tally.h"

#include <algorithm>

#include "base/text.h"

namespace tlview::redact {
namespace {

constexpr size_t kExamplesKept = 8;
constexpr size_t kExampleBytes = 120;

// A report may be read over someone's shoulder, or pasted.
std::string masked(std::string_view credential) {
  const size_t shown = std::min<size_t>(4, credential.size() / 3);
  return shorten(credential, shown) + concat(" (", credential.size(), " characters)");
}

// Starts shortly before the first place where the two lines differ.
std::string_view from_first_change(std::string_view line, std::string_view other) {
  constexpr size_t kLeadBytes = 40;
  auto start = static_cast<size_t>(std::ranges::mismatch(line, other).in1 - line.begin());
  start -= std::min(start, kLeadBytes);
  while (start > 0 && is_continuation(line[start])) --start;
  return trim(line.substr(start));
}

}  // namespace

Tally::Counts Tally::counts() const { return counts_since({}); }

Tally::Counts Tally::counts_since(const Counts& earlier) const {
  Counts counts;
  for (size_t kind = 0; kind < kKindCount; ++kind)
    counts[kind] = static_cast<uint32_t>(kinds_[kind].count) - earlier[kind];
  return counts;
}

void Tally::add_again(const Counts& counts) {
  for (size_t kind = 0; kind < kKindCount; ++kind) kinds_[kind].count += counts[kind];
}

void Tally::add(Kind kind, std::string_view text) {
  OfKind& tally = kinds_[static_cast<size_t>(kind)];
  StringSet& seen = seen_[static_cast<size_t>(kind)];
  ++tally.count;
  if (seen.contains(text)) return;
  seen.emplace(text);
  ++tally.distinct;
  // A cache key holds raw bytes, which make poor examples.
  const bool is_binary = contains(text, "\uFFFD") && !tally.examples.empty();
  if (is_binary || tally.examples.size() == kExamplesKept) return;
  awaiting_line_.emplace_back(kind, tally.examples.size());
  tally.examples.push_back(
      {kind == Kind::kCredential ? masked(text) : shorten(text, kExampleBytes), place});
}

void Tally::end_line(std::string_view before, std::string_view after) {
  if (awaiting_line_.empty()) return;
  std::string safe(before);
  for (const std::string& credential : seen_[static_cast<size_t>(Kind::kCredential)]) {
    safe = replace_all(safe, credential, masked(credential));
  }
  for (const auto& [kind, index] : awaiting_line_) {
    Example& example = kinds_[static_cast<size_t>(kind)].examples[index];
    example.before = shorten(from_first_change(safe, after), 2 * kExampleBytes);
    example.after = shorten(from_first_change(after, safe), 2 * kExampleBytes);
  }
  awaiting_line_.clear();
}

}  // namespace tlview::redact
