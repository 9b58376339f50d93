#pragma once

#include <string>
#include <string_view>

#include "importers/torch_logs/line.h"
#include "store/record.h"

namespace tlview::torch_logs {

// What the model takes from a message, judged by its first line.
enum class MessageKind : uint8_t {
  kOther,   // nothing but that its compile exists
  kNative,  // from C++, perhaps with a stack trace
  kTagged,  // a piece of an artifact that is named after its option
  kRecompile,
  kLimit,
  kStart,
  kTracing,
  kSourceLine,
  kBreak,
  kBreakWarning,  // printed whatever the options are
  kGraph,
  kOutputCode,
  kBytecode,
  kGuards,  // their heading; what follows is kTagged
  kShape,
  kCacheLookup,
  kCudagraphSkip,
  kError,
};

MessageKind classify(const Line& first);
bool is_about_compiling(const Line& line);

// A message, with as much of its text as the model needs.
struct Message {
  MessageKind kind = MessageKind::kOther;
  std::string tag;
  CompileId id;
  uint16_t attempt = 0;
  char level = 0;
  std::optional<uint32_t> rank;
  bool could_have_id = false;  // its style has a place for one

  uint32_t line = 0;
  uint64_t offset = 0;
  uint64_t end = 0;
  uint64_t text_bytes = 0;  // with a newline after every line
  uint32_t lines = 0;
  std::string text;
  std::string outline;  // of a graph
  std::string mention;  // its first line that names a place in the traced code

  void begin(MessageKind of_kind, const Line& first, uint32_t number, uint64_t at);
  // Whether it is a warning or an error of which the model takes nothing but the text.
  bool is_alert() const;
  void add(std::string_view line_text, uint64_t line_end);
};

// The name that TORCH_TRACE gives to the same thing, where it has one.
std::string record_name(const Message& message);

// How much of a message's start only says what follows, and is no part of the artifact.
size_t heading_size(std::string_view text);

}  // namespace tlview::torch_logs
