#include "console/block.h"

#include <algorithm>

#include "base/text.h"
#include "importers/torch_logs/joiner.h"
#include "io/line_sink.h"

namespace tlview::console {
namespace {

using torch_logs::Joiner;

// Modules under `torch`. The first that fits wins.
constexpr auto kComponents = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"_dynamo.backends.distributed", "distributed"},
    {"_dynamo.compiled_autograd", "autograd"},
    {"_dynamo", "dynamo"},
    {"_functorch", "aot"},
    {"_inductor", "inductor"},
    {"fx.experimental.symbolic_shapes", "dynamic"},
    {"fx.experimental.sym_node", "dynamic"},
    {"fx.experimental.recording", "dynamic"},
    {"fx", "fx"},
    {"_subclasses", "fake_tensor"},
    {"distributed", "distributed"},
    {"nn.parallel", "distributed"},
    {"_export", "export"},
    {"export", "export"},
    {"autograd", "autograd"},
    {"onnx", "onnx"},
});

// The part of PyTorch that wrote a line, by its name in TORCH_LOGS where it has one. C++ is "cpp",
// and what the program printed itself is "output".
std::string_view component_of(const torch_logs::Line& line) {
  if (!line.has_prefix()) return "output";
  if (line.style == torch_logs::Line::Style::kCpp || contains(line.origin, ".cpp:")) return "cpp";
  // A path and a logger's name then read alike.
  const std::string dotted = '.' + replace_all(replace_all(line.origin, "/", "."), "\\", ".");
  std::string_view module = after_last(dotted, ".torch.");
  consume(module, ".");
  for (const auto& [start, component] : kComponents) {
    if (module.starts_with(start)) return component;
  }
  return "torch";
}

Tags tags_of(const torch_logs::Line& line) {
  Tags tags{{}, std::string(line.origin), line.rank ? line.rank : line.task, line.pid, line.id};
  const size_t level = std::string_view("CEWIV").find(line.level);
  if (tags.rank) tags.values[kRank] = concat(*tags.rank);
  if (level != kNotFound) tags.values[kLevel] = kLevels[level];
  tags.values[kComponent] = component_of(line);
  tags.values[kArtifact] = line.artifact;
  if (line.id) tags.values[kCompile] = line.id.text();
  return tags;
}

void note_open_prefix(const torch_logs::Line& line, Joiner::Place place, Checkpoint& checkpoint) {
  using Style = torch_logs::Line::Style;
  const auto writer = [&line] { return concat(line.writer, '\n', id_part(line.rank)); };
  if (line.style == Style::kBasic || line.style == Style::kCpp) {
    checkpoint.open_prefixes[writer()] = concat(line.lead, line.prefix);
  } else if (!checkpoint.open_prefixes.empty() && (line.has_prefix() || place.is_output)) {
    checkpoint.open_prefixes.erase(writer());
  }
}

class BlockBuilder {
 public:
  explicit BlockBuilder(Block& block) : block_(block) {}

  // Makes the lines that follow belong to a message which began in an earlier block.
  void resume(const torch_logs::Line& opening, Joiner::Place place) { open(opening, place); }

  void add(std::string_view raw, const torch_logs::Line& line, Joiner::Place place) {
    const uint32_t start = size_of(block_.text);
    if (place.starts_message || place.is_output) open(line, place);
    const uint32_t index = size_of(block_.lines);
    Block::Message& message = block_.messages[open_[place.stream]];
    if (message.count++ == 0) {
      message.first = index;
      if (!line.time.empty()) {
        message.time = start + static_cast<uint32_t>(line.time.data() - line.lead.data());
        message.time_size = size_of(line.time);
      }
    } else {
      block_.lines[message.last].next = index;
    }
    message.last = index;
    block_.text.append(line.lead).append(line.prefix);
    const uint32_t body = size_of(block_.text);
    block_.text += line.text;
    // The parser takes Ray's note off the text, but a reader wants it.
    if (const size_t note = line.writer.starts_with('(') ? raw.find(" [repeated ") : kNotFound;
        note != kNotFound) {
      block_.text += without_colours(raw.substr(note));
    }
    block_.lines.push_back({start, body, size_of(block_.text), open_[place.stream]});
  }

 private:
  template <typename Items>
  static uint32_t size_of(const Items& items) {
    return static_cast<uint32_t>(items.size());
  }

  void open(const torch_logs::Line& line, Joiner::Place place) {
    if (place.stream >= open_.size()) open_.resize(place.stream + 1);
    open_[place.stream] = size_of(block_.messages);
    block_.messages.push_back({.tags = find_tags(line, place), .is_output = place.is_output});
  }

  // Messages of one stream whose prefixes differ only in the time have the same tags.
  uint32_t find_tags(const torch_logs::Line& line, Joiner::Place place) {
    std::string_view timeless = line.prefix;
    if (!line.time.empty()) timeless = after(timeless, line.time);
    key_.assign(timeless).append(1, line.level).append(std::to_string(place.stream));
    const auto [entry, is_new] = tags_by_key_.try_emplace(key_, size_of(block_.tags));
    if (is_new) block_.tags.push_back(tags_of(line));
    return entry->second;
  }

  Block& block_;
  std::vector<uint32_t> open_;  // each stream's message
  StringMap<uint32_t> tags_by_key_;
  std::string key_;
};

}  // namespace

std::string_view Block::shown(const Line& line, bool raw) const {
  if (raw) return whole(line);
  return messages[line.message].is_output ? after_last(whole(line), "\r") : body(line);
}

std::string_view BlockReader::take_line(uint64_t& offset) {
  if (offset < buffer_offset_ || offset > buffer_offset_ + buffer_.size()) {
    buffer_.clear();
    buffer_offset_ = offset;
  }
  auto start = static_cast<size_t>(offset - buffer_offset_);
  size_t end = buffer_.find('\n', start);
  uint64_t dropped = 0;  // from the middle of a line that is too long to hold
  while (end == kNotFound) {
    buffer_.erase(0, std::exchange(start, 0));
    buffer_offset_ = offset;
    if (buffer_.size() > kMaxLineBytes) {
      dropped += buffer_.size() - kMaxLineBytes;
      buffer_.resize(kMaxLineBytes);
    }
    const size_t held = buffer_.size();
    const uint64_t from = offset + dropped + held;
    const uint64_t wanted = std::min<uint64_t>(read_bytes_, input_.bytes - from);
    if (wanted != 0) buffer_ += input_.read(from, static_cast<size_t>(wanted));
    if (buffer_.size() == held) {
      offset = input_.bytes;
      buffer_offset_ = UINT64_MAX;
      return buffer_;
    }
    end = buffer_.find('\n', held);
  }
  offset += dropped + end - start + 1;
  if (dropped != 0) buffer_offset_ = UINT64_MAX;
  return std::string_view(buffer_).substr(start, std::min(end - start, kMaxLineBytes));
}

Block BlockReader::read(const Checkpoint& start) {
  Block block;
  block.first_line = start.line;
  block.text.reserve(size_.usual + (size_.usual / 4));
  BlockBuilder builder(block);
  torch_logs::LineParser parser;
  Joiner joiner;
  for (const auto& [writer, prefix] : start.open_prefixes) {
    const torch_logs::Line& opening = parser.parse(prefix);
    builder.resume(opening, joiner.add(opening));
  }

  block.next = start;
  while (block.next.offset < input_.bytes) {
    uint64_t offset = block.next.offset;
    const std::string_view raw = take_line(offset);
    const torch_logs::Line& line = parser.parse(raw);
    const Joiner::Place place = joiner.add(line);
    const uint64_t bytes = block.next.offset - start.offset;
    const bool is_between_messages = place.starts_message || place.is_output;
    if (bytes >= (is_between_messages ? size_.usual : size_.most)) break;
    note_open_prefix(line, place, block.next);
    builder.add(raw, line, place);
    block.next.offset = offset;
    ++block.next.line;
  }
  return block;
}

}  // namespace tlview::console
