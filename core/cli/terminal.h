#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "base/printable.h"
#include "base/result.h"
#include "cli/system/streams.h"

namespace tlview::cli {

enum class Style : uint8_t {
  kBold = 1,
  kDim = 2,
  kRed = 31,
  kGreen = 32,
  kYellow = 33,
  kCyan = 36
};

// Plain unless standard output is a terminal and NO_COLOR is unset.
std::string styled(Style style, std::string_view text);

// Fails when the disk is full.
Status write_out(std::string_view bytes);
// A message on standard error, made printable.
void complain(std::string_view message);

// While there is one, those two add to it, and nothing is printed.
struct HeldOutput {
  HeldOutput();
  HeldOutput(const HeldOutput&) = delete;
  HeldOutput& operator=(const HeldOutput&) = delete;
  ~HeldOutput();

  std::string output;
  std::string complaints;
};

std::string indent(std::string_view lines, std::string_view margin);

// Columns as wide as their widest cell.
class Table {
 public:
  // One letter a column: r aligns it right. The default is left.
  explicit Table(std::string_view alignment = {}) : alignment_(alignment) {}

  void add(std::vector<std::string> cells) { rows_.push_back(std::move(cells)); }
  std::string render(std::string_view margin = {}) const;

 private:
  std::string_view alignment_;
  std::vector<std::vector<std::string>> rows_;
};

}  // namespace tlview::cli
