#include "tlparse/sorted_json.h"

#include <algorithm>
#include <forward_list>

#include "base/text.h"
#include "io/unicode.h"

namespace tlview::tlparse {
namespace {

// Python escapes what is not ASCII, and nothing else in a way of its own.
bool needs_rewriting(std::string_view quoted) {
  return contains(quoted, "\\u") || !is_utf8(quoted);
}

void append_quoted(std::string_view text, std::string& json) {
  const auto is_plain = [](unsigned char c) { return c >= ' ' && c != '"' && c != '\\'; };
  const std::string_view plain(text.begin(), std::ranges::find_if_not(text, is_plain));
  json.append(1, '"').append(plain);
  for (const char c : text.substr(plain.size())) {
    const auto byte = static_cast<unsigned char>(c);
    if (const size_t at = std::string_view("\"\\\b\f\n\r\t").find(c); at != kNotFound) {
      json += {'\\', "\"\\bfnrt"[at]};
    } else if (byte < ' ') {
      json += concat("\\u00", hex_digit(byte >> 4U), hex_digit(byte));
    } else {
      json += c;
    }
  }
  json += '"';
}

class SortedJson {
 public:
  static constexpr int kCompact = -1;

  // `depth` is that of the first line.
  explicit SortedJson(std::string& output, int depth = 0) : output_(output), depth_(depth) {}

  void add(std::string_view value) {
    if (value.starts_with('{')) {
      std::vector<JsonMember> members;
      skim_object(value, members);
      add_object(members);
    } else if (value.starts_with('[')) {
      add_array(value);
    } else if (value.starts_with('"')) {
      add_string(value);
    } else if (value.ends_with("NaN") || value.ends_with("Infinity")) {
      is_lossy_ = true;
      output_ += "null";
    } else if (is_digit(value.back())) {
      add_number(value);
    } else {
      output_ += value;
    }
  }

  // Of members with one key, the last counts.
  void add_object(const std::vector<JsonMember>& members) {
    std::vector<JsonMember> sorted = members;
    std::forward_list<std::string> decoded_keys;
    for (JsonMember& member : sorted) {
      if (contains(member.key, "\\"))
        member.key = decoded_keys.emplace_front(decode_string(concat('"', member.key, '"')));
    }
    std::ranges::stable_sort(sorted, {}, &JsonMember::key);
    output_ += '{';
    bool is_first = true;
    for (size_t i = 0; i < sorted.size(); ++i) {
      if (i + 1 < sorted.size() && sorted[i + 1].key == sorted[i].key) continue;
      begin_item(std::exchange(is_first, false));
      append_quoted(sorted[i].key, output_);
      output_ += depth_ == kCompact ? ":" : ": ";
      add(sorted[i].value);
    }
    end_items('}');
  }

  // Whether NaN or Infinity had to be written as null.
  bool is_lossy() const { return is_lossy_; }

 private:
  void add_array(std::string_view array) {
    std::vector<JsonMember> items;
    skim_array(array, items);
    output_ += '[';
    for (const JsonMember& item : items) {
      begin_item(&item == items.data());
      add(item.value);
    }
    end_items(']');
  }

  void add_string(std::string_view quoted) {
    const std::string text = needs_rewriting(quoted) ? decode_string(quoted) : "";
    if (text.empty()) {
      output_ += quoted;
    } else {
      append_quoted(text, output_);
    }
  }

  // Python and Rust print the same digits, and differ only in how they write an exponent.
  void add_number(std::string_view number) {
    std::string_view exponent_text = after(number, "e");
    consume(exponent_text, "+");
    const std::optional<int> exponent = parse_integer<int>(exponent_text);
    std::string_view digits = before(number, "e");
    if (!exponent) {
      output_ += number;
    } else if (*exponent == -5 && before(digits, ".").size() == (digits.starts_with('-') ? 2 : 1)) {
      output_ += consume(digits, "-") ? "-0.0000" : "0.0000";
      output_ += replace_all(digits, ".", "");
    } else {
      output_ += concat(digits, 'e', *exponent);
    }
  }

  void begin_item(bool is_first) {
    if (!is_first) output_ += ',';
    if (depth_ == kCompact) return;
    if (is_first) ++depth_;
    output_.append(1, '\n').append(2 * static_cast<size_t>(depth_), ' ');
  }

  void end_items(char closing) {
    const bool has_items = output_.back() != '{' && output_.back() != '[';
    if (has_items && depth_ != kCompact) {
      output_.append(1, '\n').append(2 * static_cast<size_t>(--depth_), ' ');
    }
    output_ += closing;
  }

  std::string& output_;
  int depth_;
  bool is_lossy_ = false;
};

}  // namespace

std::string json_line(const std::vector<JsonMember>& members) {
  std::string line;
  SortedJson(line, SortedJson::kCompact).add_object(members);
  line += '\n';
  return line;
}

std::optional<std::string> sorted_json(std::string_view text) {
  const std::string wrapped = concat('[', text, ']');
  std::vector<JsonMember> items;
  if (!skim_array(wrapped, items) || items.size() != 1) return std::nullopt;
  std::string sorted;
  SortedJson writer(sorted);
  writer.add(items.front().value);
  return writer.is_lossy() ? std::nullopt : std::optional(std::move(sorted));
}

void ArrayFile::add(const std::vector<JsonMember>& members) {
  text_ = file_ ? ",\n  " : "[\n  ";
  if (!file_) file_ = folder_.open(path_);
  SortedJson(text_, 1).add_object(members);
  file_->feed(text_);
}

void ArrayFile::add(std::string_view object) {
  std::vector<JsonMember> members;
  skim_object(object, members);
  add(members);
}

void ArrayFile::finish() {
  if (!file_) return;
  file_->feed("\n]");
  file_->finish();
}

}  // namespace tlview::tlparse
