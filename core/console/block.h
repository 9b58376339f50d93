#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "store/log.h"

// A text is read in blocks that can each be parsed alone, so nothing is kept for each line.
namespace tlview::console {

// What a message can be picked by.
enum Facet : uint8_t { kRank, kLevel, kComponent, kArtifact, kCompile, kFacetCount };
constexpr std::array<std::string_view, 5> kLevels = {"critical", "error", "warning", "info",
                                                     "debug"};

// What a prefix says, but for the time. Many messages share one.
struct Tags {
  std::array<std::string, kFacetCount> values;  // empty where the prefix does not say
  std::string origin;
  std::optional<uint32_t> rank;
  uint64_t pid = 0;
  CompileId id;
};

// All that it takes to parse a block again.
struct Checkpoint {
  uint64_t offset = 0;
  uint64_t line = 1;
  // For each writer whose next line would continue a message without a prefix, that message's.
  std::map<std::string, std::string> open_prefixes;
};

struct Block {
  struct Line {
    uint32_t start = 0;  // in `text`, as are the next two
    uint32_t body = 0;
    uint32_t end = 0;
    uint32_t message = 0;
    uint32_t next = kNoIndex;  // the message's next line
  };
  // Each line of the program's own output is one.
  struct Message {
    uint32_t tags = 0;
    uint32_t first = 0;
    uint32_t last = 0;
    uint32_t count = 0;
    uint32_t time = 0;  // in `text`
    uint32_t time_size = 0;
    bool is_output = false;
  };

  uint64_t first_line = 1;
  std::string text;  // without colours or line ends
  std::vector<Line> lines;
  std::vector<Message> messages;
  std::vector<Tags> tags;
  Checkpoint next;

  std::string_view whole(const Line& line) const { return part(line.start, line.end); }
  // What follows the prefix.
  std::string_view body(const Line& line) const { return part(line.body, line.end); }
  // The whole line if `raw`. Otherwise its body, or output as a terminal would have left it.
  std::string_view shown(const Line& line, bool raw) const;
  std::string_view time(const Message& message) const {
    return part(message.time, message.time + message.time_size);
  }

 private:
  std::string_view part(size_t from, size_t to) const { return {text.data() + from, to - from}; }
};

// A block ends at the first message to start after `usual` bytes, or at any line after `most`.
struct BlockSize {
  size_t usual = size_t{256} << 10U;
  size_t most = size_t{4} << 20U;
};

// Blocks that are read in order read each byte once, which matters when the input is packed.
class BlockReader {
 public:
  // Each read of the input takes `blocks_ahead` blocks: in a browser, a read is slow to start.
  BlockReader(const Input& input, BlockSize size, size_t blocks_ahead)
      : input_(input), size_(size), read_bytes_(blocks_ahead * size.usual) {}

  Block read(const Checkpoint& start);

 private:
  // The line at `offset`, which is moved past it. Valid until the next call.
  std::string_view take_line(uint64_t& offset);

  const Input& input_;
  BlockSize size_;
  size_t read_bytes_;
  std::string buffer_;
  uint64_t buffer_offset_ = 0;
};

}  // namespace tlview::console
