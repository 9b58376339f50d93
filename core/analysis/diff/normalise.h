#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

namespace tlview {

// Replaces with "…" what differs between two runs of one program: addresses and object ids, the
// folders of paths, line numbers, hashes, temporary and generated names, and measured times. Lines
// stay as they are divided. A file called `renamed` loses its name too.
std::string normalised(std::string_view text, std::string_view renamed = {});

// One more node in a graph renumbers every later one of its kind. That is no difference, as long as
// the same nodes are still connected.

// A line without those numbers and without its alignment, to find its counterpart by.
std::string unnumbered(std::string_view line);

// Learns how names correspond, from pairs of lines that are equal when unnumbered.
class Renumbering {
 public:
  // Whether the lines use names that correspond. Give them in order; they must outlast this.
  bool accepts(std::string_view was, std::string_view now);

 private:
  std::unordered_map<std::string_view, std::string_view> forwards_;
  std::unordered_map<std::string_view, std::string_view> backwards_;
};

}  // namespace tlview
