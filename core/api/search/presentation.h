#pragma once

#include <map>
#include <string>
#include <vector>

#include "search/automaton.h"
#include "store/log.h"

// What the rows of a search and those of the records have in common.
namespace tlview::api {

// Names the artifacts of a compile when one of them is first asked for.
class ArtifactNames {
 public:
  // Empty for a record that is no artifact.
  const std::string& of(const Process& process, const Record& record);

 private:
  std::map<const Record*, std::string> names_;
};

// A line in pieces, of which every second is a match. One that is longer than `width` is cut to
// about that, with its first match near the front.
std::vector<std::string> parts_of(std::string_view line, const std::vector<search::Match>& matches,
                                  uint64_t width);

}  // namespace tlview::api
