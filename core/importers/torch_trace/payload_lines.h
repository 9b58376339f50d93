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

// The length of the first line, with its newline. WebAssembly's memchr has no SIMD.
size_t measure_line(std::string_view lines);

// The payload that the tab-led lines among `lines` spell.
std::string decode_payload(std::string lines);

}  // namespace tlview::torch_trace
