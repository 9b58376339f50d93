#include "console/filter.h"

#include <algorithm>

#include "base/ranges.h"
#include "base/text.h"

namespace tlview::console {
namespace {

// A bit for each facet that rules the tags out. Those of another process have all of them.
unsigned objections_to(const Tags& tags, const Filter& filter) {
  if (filter.process != nullptr && !is_written_by(tags, *filter.process)) return ~0U;
  unsigned objections = 0;
  for (unsigned facet = 0; facet < kFacetCount; ++facet) {
    if (!filter.choices[facet].allows(tags.values[facet])) objections |= 1U << facet;
  }
  return objections;
}

// A row shows its compile's id, though that is a part of the prefix.
bool is_sought(const Tags& tags, std::string_view search) {
  search = trim(search);
  return consume(search, "[") && search.ends_with(']') && !tags.values[kCompile].empty() &&
         before(before(search, "]"), "_") == tags.values[kCompile];
}

}  // namespace

Choice Choice::parse(std::string_view list) {
  Choice choice;
  for (std::string_view value : split(list, ",")) {
    value = trim(value);
    std::vector<std::string>& values = consume(value, "-") ? choice.without : choice.only;
    if (!value.empty()) values.emplace_back(value);
  }
  return choice;
}

bool Choice::allows(std::string_view value) const {
  return (only.empty() || is_among(value, only)) && !is_among(value, without);
}

size_t Filter::find(std::string_view text, size_t from) const {
  if (search.empty()) return kNotFound;
  // The two cases of a letter differ in this bit alone.
  constexpr unsigned kCaseBit = 0x20;
  const unsigned first = static_cast<unsigned char>(search.front()) | kCaseBit;
  const size_t size = search.size();
  for (size_t at = from; at + size <= text.size(); ++at) {
    if ((static_cast<unsigned char>(text[at]) | kCaseBit) != first) continue;
    size_t same = 0;
    while (same < size && to_lower(text[at + same]) == search[same]) ++same;
    if (same == size) return at;
  }
  return kNotFound;
}

bool is_written_by(const Tags& tags, const Process& process) {
  if (tags.rank && process.rank) return tags.rank == process.rank;
  // A process has no rank in its prefix until it joins a group.
  return (tags.pid == process.pid && (tags.pid != 0 || !process.rank)) ||
         std::ranges::any_of(process.parts,
                             [&](const auto& part) { return is_written_by(tags, *part); });
}

void FacetCounts::add(Facet facet, const std::string& value, uint64_t lines) {
  const auto [entry, is_new] = indexes_[facet].try_emplace(value, counts_[facet].size());
  if (is_new) counts_[facet].push_back({value});
  counts_[facet][entry->second].lines += lines;
}

Selection::Selection(const Block& block, const Filter& filter, FacetCounts* counts)
    : keeps_message(block.messages.size()), has_match(block.lines.size()) {
  const std::vector<unsigned> objections =
      map_each(block.tags, [&](const Tags& tags) { return objections_to(tags, filter); });

  std::vector<uint64_t> found(block.tags.size());
  for (size_t index = 0; index < block.messages.size(); ++index) {
    const Block::Message& message = block.messages[index];
    if (message.count == 0) continue;
    uint64_t matches = 0;
    if (!filter.search.empty()) {
      for (uint32_t at = message.first; at != kNoIndex; at = block.lines[at].next) {
        if (filter.find(block.shown(block.lines[at], filter.raw)) == kNotFound) continue;
        has_match[at] = true;
        ++matches;
      }
      if (matches == 0 && is_sought(block.tags[message.tags], filter.search)) {
        has_match[message.first] = true;
        matches = 1;
      }
      if (matches == 0) continue;
    }
    found[message.tags] += message.count;
    if (objections[message.tags] != 0) continue;
    keeps_message[index] = true;
    lines += message.count;
    matching_lines += matches;
  }

  for (size_t index = 0; counts != nullptr && index < found.size(); ++index) {
    for (unsigned facet = 0; found[index] != 0 && facet < kFacetCount; ++facet) {
      const std::string& value = block.tags[index].values[facet];
      if (value.empty() || (objections[index] & ~(1U << facet)) != 0) continue;
      counts->add(static_cast<Facet>(facet), value, found[index]);
    }
  }
}

}  // namespace tlview::console
