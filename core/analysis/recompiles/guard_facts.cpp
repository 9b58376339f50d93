#include "analysis/recompiles/guard_facts.h"

#include <algorithm>
#include <unordered_set>

#include "base/text.h"
#include "messages/guard_text.h"

namespace tlview {
namespace {

// The longest word of a source, which is also in Dynamo's spelling of it.
std::string_view longest_word(std::string_view source) {
  std::string_view longest;
  for (size_t start = 0, end = 0; start < source.size(); start = end + 1) {
    for (end = start; end < source.size() && is_word_char(source[end]);) ++end;
    if (end - start > longest.size()) longest = source.substr(start, end - start);
  }
  return longest;
}

void add_facts(const GuardTree::Node& node, std::vector<GuardFacts::Fact>& facts) {
  if (node.kind.empty() || node.text.empty()) return;
  for (Guard& guard : parse_guard(GuardText::parse(node.text).check))
    facts.push_back({std::move(guard), node.text});
}

}  // namespace

std::vector<GuardFacts::Fact> GuardFacts::about(std::string_view source) const {
  // Parsing every line of a large model's guards would take far longer than reading them.
  const std::string_view word = longest_word(source);
  std::vector<Fact> facts;
  for (const GuardTree::Node& node : guards_.tree().nodes) {
    if (source.empty() ? node.depth == 0 : contains(before(node.text, "  # "), word))
      add_facts(node, facts);
  }
  std::erase_if(facts, [&](const Fact& fact) { return fact.guard.source != source; });
  return facts;
}

std::vector<GuardFacts::Fact> GuardFacts::not_in(const GuardFacts& other) const {
  std::unordered_set<std::string_view> shared;
  for (const GuardTree::Node& node : other.guards_.tree().nodes) shared.insert(node.text);
  std::vector<Fact> facts;
  for (const GuardTree::Node& node : guards_.tree().nodes) {
    if (!shared.contains(node.text)) add_facts(node, facts);
  }
  return facts;
}

bool GuardFacts::mention(std::string_view text) const {
  return std::ranges::any_of(
      guards_.tree().nodes, [&](const GuardTree::Node& node) { return contains(node.text, text); });
}

const GuardFacts::Fact* find_fact(const std::vector<GuardFacts::Fact>& facts, Guard::Kind kind,
                                  std::string_view aspect) {
  const auto found = std::ranges::find_if(facts, [&](const GuardFacts::Fact& fact) {
    // A type guard's aspect is the type's address, which is what changes.
    return fact.guard.kind == kind && (kind == Guard::Kind::kType || fact.guard.aspect == aspect);
  });
  return found == facts.end() ? nullptr : &*found;
}

}  // namespace tlview
