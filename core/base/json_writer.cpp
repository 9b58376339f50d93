#include "base/json_writer.h"

#include <utility>

#include "base/text.h"

namespace tlview {

void JsonWriter::open(char bracket) {
  text_ += bracket;
  ++depth_;
  is_empty_ = true;
}

void JsonWriter::close(char bracket) {
  --depth_;
  if (!std::exchange(is_empty_, false)) break_line();
  text_ += bracket;
}

void JsonWriter::begin_item() {
  constexpr size_t kSpilledBytes = size_t{64} << 10U;
  if (spill_ && text_.size() >= kSpilledBytes) {
    spill_(text_);
    text_.clear();
  }
  if (!std::exchange(is_empty_, false)) text_ += ',';
  break_line();
}

void JsonWriter::begin_member(const char* key) { begin_member(std::string_view(key)); }

void JsonWriter::begin_member(std::string_view key) {
  begin_item();
  write_string(key);
  text_ += indent_ < 0 ? ":" : ": ";
}

void JsonWriter::break_line() {
  if (indent_ < 0) return;
  text_ += '\n';
  text_.append(static_cast<size_t>(indent_) * static_cast<size_t>(depth_), ' ');
}

void JsonWriter::write_string(std::string_view text) {
  const size_t start = text_.size();
  text_ += '"';
  size_t copied = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c >= ' ' && c <= '~' && c != '"' && c != '\\') continue;
    if (c != '"' && c != '\\' && c != '\n') {
      text_.resize(start);
      text_ += to_text(text);
      return;
    }
    text_.append(text, copied, at - copied).append({'\\', c == '\n' ? 'n' : c});
    copied = at + 1;
  }
  text_.append(text, copied) += '"';
}

void JsonWriter::write_tree(const Json& json) {
  const std::string text = to_text(json, indent_);
  for (std::string_view rest = text; !rest.empty();) {
    text_ += take_line(rest);
    if (!rest.empty()) break_line();
  }
}

}  // namespace tlview
