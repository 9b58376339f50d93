#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// Pieces of the sentences that tlview writes.
namespace tlview {

// "1,200".
std::string format_count(uint64_t count);
// "1 compile", "1,200 compiles". Give `many` where adding an s will not do.
std::string count_of(uint64_t count, std::string_view one, std::string_view many = {});
// "once", "twice", "3 times".
std::string times(uint64_t count);
// "340 ms", "12.5 s", "3 min 20 s".
std::string format_seconds(double seconds);
// "512 B", "1.3 GB".
std::string format_bytes(uint64_t bytes);
// "a", "a and b", "a, b and c"; past `limit`, "a, b and 5 more".
std::string list_of(const std::vector<std::string>& items, size_t limit);
// "0 to 2, 4 and 5".
std::string list_of_numbers(std::vector<uint32_t> numbers);
// With a full stop, unless it ends in punctuation already.
std::string sentence(std::string_view text);
// Log text as a code span: one line, not too long, and unable to end the span itself.
std::string code(std::string_view text);

}  // namespace tlview
