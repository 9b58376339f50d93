#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/string_map.h"
#include "console/block.h"

namespace tlview::console {

// The values of one facet that are wanted.
struct Choice {
  // A list with commas, in which `-name` leaves one out.
  static Choice parse(std::string_view list);

  bool operator==(const Choice&) const = default;
  bool allows(std::string_view value) const;

  std::vector<std::string> only;
  std::vector<std::string> without;
};

// Which messages are listed, and how.
struct Filter {
  bool operator==(const Filter&) const = default;

  // Where `search` is next found in `text`, whatever the case of ASCII letters.
  size_t find(std::string_view text, size_t from = 0) const;

  const Input* input = nullptr;
  const Process* process = nullptr;  // null for all of them
  std::array<Choice, kFacetCount> choices;
  std::string search;  // in lower case
  bool raw = false;    // lines are shown and searched with their prefixes
  bool folds = true;
};

// As far as a line's prefix tells.
bool is_written_by(const Tags& tags, const Process& process);

// For each value of each facet, the lines that have it and that the rest of the filter lets by.
class FacetCounts {
 public:
  struct Count {
    std::string value;
    uint64_t lines = 0;
  };

  void add(Facet facet, const std::string& value, uint64_t lines);
  // In the order in which the values appear.
  const std::vector<Count>& of(Facet facet) const { return counts_[facet]; }

 private:
  std::array<std::vector<Count>, kFacetCount> counts_;
  std::array<StringMap<size_t>, kFacetCount> indexes_;
};

// What a filter leaves of a block.
struct Selection {
  Selection(const Block& block, const Filter& filter, FacetCounts* counts = nullptr);

  std::vector<bool> keeps_message;
  std::vector<bool> has_match;  // for each line
  uint64_t lines = 0;
  uint64_t matching_lines = 0;
};

}  // namespace tlview::console
