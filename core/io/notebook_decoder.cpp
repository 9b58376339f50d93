#include <charconv>

#include "base/text.h"
#include "io/rewriting_decoder.h"
#include "io/text_decoders.h"
#include "io/unicode.h"

namespace tlview {
namespace {

// A JSON library's parser cannot be copied midway, and keeps each string whole, be it an image.
// This follows only the strings, and the key that they are under.
class NotebookDecoder final : public RewritingDecoder<NotebookDecoder> {
 public:
  explicit NotebookDecoder() {}  // NOLINT(modernize-use-equals-default): the base is private to us

  void rewrite(std::string_view slice, bool at_end, std::string& output) {
    for (const char c : slice) {
      if (!is_in_string_) {
        read_between_strings(c, output);
      } else if (!escape_.empty() || c == '\\') {
        read_escape(c, output);
      } else if (c == '"') {
        is_in_string_ = false;
        if (value_ == Value::kTraceback) write('\n', output);
      } else {
        write(c, output);
      }
    }
    if (at_end && depth_ != 0) damage_ = "the notebook is cut off";
  }

 private:
  enum class Value : uint8_t { kOther, kText, kTraceback };

  // {"cells": [{"outputs": [{"text": ...
  static constexpr int64_t kCellDepth = 3;
  static constexpr int64_t kOutputDepth = 5;

  void read_between_strings(char c, std::string& output) {
    if (c == '"') {
      is_in_string_ = true;
      key_.clear();
    } else if (c == '{' || c == '[') {
      ++depth_;
    } else if (c == '}' || c == ']') {
      if (depth_-- == kCellDepth && !is_at_line_start_) {
        output += '\n';
        is_at_line_start_ = true;
      }
      if (depth_ <= kOutputDepth) value_ = Value::kOther;
    } else if (c == ',' && depth_ == kOutputDepth) {
      value_ = Value::kOther;
    } else if (c == ':' && depth_ == kCellDepth) {
      is_in_outputs_ = key_ == "outputs";
    } else if (c == ':' && depth_ == kOutputDepth && is_in_outputs_) {
      if (key_ == "text") value_ = Value::kText;
      if (key_ == "traceback") value_ = Value::kTraceback;
    }
  }

  void read_escape(char c, std::string& output) {
    constexpr std::string_view kLetters = "bfnrt";
    constexpr std::string_view kMeanings = "\b\f\n\r\t";
    constexpr size_t kUnitBytes = std::string_view("\\u0000").size();
    escape_ += c;
    if (escape_.size() == 2 && c != 'u') {
      const size_t letter = kLetters.find(c);
      write(letter == kNotFound ? c : kMeanings[letter], output);
      escape_.clear();
    } else if (escape_.size() == kUnitBytes) {
      uint16_t unit = '?';
      std::from_chars(&escape_[2], escape_.data() + kUnitBytes, unit, 16);
      std::string character;
      utf16_.add(unit, character);
      for (const char byte : character) write(byte, output);
      escape_.clear();
    }
  }

  void write(char c, std::string& output) {
    constexpr size_t kMaxKeyBytes = 14;
    if (value_ != Value::kOther) {
      output += c;
      is_at_line_start_ = c == '\n';
    } else if (key_.size() < kMaxKeyBytes) {
      key_ += c;
    }
  }

  int64_t depth_ = 0;
  Value value_ = Value::kOther;
  bool is_in_string_ = false;
  bool is_in_outputs_ = false;
  bool is_at_line_start_ = true;
  std::string key_;  // the start of the last string that was not output
  std::string escape_;
  Utf16Writer utf16_;
};

}  // namespace

bool is_notebook(std::string_view head) {
  if (!consume(head, "{")) return false;
  const std::string_view key = before(after(head, "\""), "\"");
  return (key == "cells" || key == "metadata" || key.starts_with("nbformat")) &&
         contains(head, "\"cell_type\"");
}

std::unique_ptr<Decoder> make_notebook_decoder() { return std::make_unique<NotebookDecoder>(); }

}  // namespace tlview
