#pragma once

#include <string>
#include <string_view>

namespace tlview::search {

// The parts of a record's line.
struct RecordText {
  std::string time;  // as written, with no year; empty if it has none
  std::string body;  // the JSON under its kind, or a message without its prefix
  bool is_json = false;

  static RecordText parse(std::string_view format, std::string_view line);
};

}  // namespace tlview::search
