#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// A payload follows its record as lines that each begin with a tab.
namespace tlview::torch_trace {

struct PayloadLines {
  size_t bytes = 0;
  uint32_t count = 0;
};

// Measures the run of tab-led lines that `lines` begins with. `lines` ends in a newline. Most of a
// log's bytes are seen by this function alone.
PayloadLines measure_payload_lines(std::string_view lines);

// The payload that the tab-led lines among `lines` spell.
std::string decode_payload(std::string lines);

// On Windows, Python writes the file in a code page, and the checksum is of the text in UTF-8.
// Gives that text if it is what matches, and otherwise `payload`.
std::string as_logged(std::string payload, std::string_view checksum);

}  // namespace tlview::torch_trace
