#include "cli/terminal.h"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "base/text.h"
#include "cli/system/variables.h"

namespace tlview::cli {
namespace {

size_t display_width(std::string_view text) {
  size_t width = 0;
  bool in_style = false;
  for (const char c : text) {
    if (c == '\x1b') in_style = true;
    if (!in_style && !is_continuation(c)) ++width;
    if (c == 'm') in_style = false;
  }
  return width;
}

HeldOutput*& holder_of_output() {
  static HeldOutput* holder = nullptr;
  return holder;
}

}  // namespace

std::string styled(Style style, std::string_view text) {
  static const bool kColour =
      is_terminal(stdout) && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
  if (!kColour || text.empty()) return std::string(text);
  return concat("\x1b[", static_cast<int>(style), 'm', text, "\x1b[0m");
}

HeldOutput::HeldOutput() { holder_of_output() = this; }

HeldOutput::~HeldOutput() { holder_of_output() = nullptr; }

Status write_out(std::string_view bytes) {
  if (HeldOutput* held = holder_of_output()) {
    held->output += bytes;
    return Done{};
  }
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() ||
      std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    return Error{concat("Cannot write the output: ", std::strerror(errno))};
  }
  return Done{};
}

void complain(std::string_view message) {
  if (HeldOutput* held = holder_of_output()) {
    held->complaints += printable(message) + '\n';
    return;
  }
  std::fputs(concat(indent(printable(message), "tlview: "), '\n').c_str(), stderr);
}

std::string indent(std::string_view lines, std::string_view margin) {
  return concat(margin, replace_all(lines, "\n", concat('\n', margin)));
}

std::string Table::render(std::string_view margin) const {
  std::vector<size_t> widths;
  for (const std::vector<std::string>& row : rows_) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], display_width(row[i]));
  }
  std::string text;
  for (const std::vector<std::string>& row : rows_) {
    std::string line(margin);
    for (size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - display_width(row[i]), ' ');
      const bool right = i < alignment_.size() && alignment_[i] == 'r';
      line += right ? concat(padding, row[i], "  ") : concat(row[i], padding, "  ");
    }
    line.erase(line.find_last_not_of(' ') + 1);
    text += line + '\n';
  }
  return text;
}

}  // namespace tlview::cli
