#pragma once

#include "importers/importer.h"
#include "importers/torch_logs/line.h"
#include "importers/xla/line.h"

// One text may hold several formats, as when a program prints a table among PyTorch's messages.

namespace tlview {

// Watches the lines that a file's first importer has no use for.
class Lookout {
 public:
  explicit Lookout(Input& input) : input_(input) {}

  void see(const torch_logs::Line& line);
  void see(std::string_view raw) { see(parser_.parse(raw)); }

 private:
  const Format* format_shown_by(const torch_logs::Line& line);

  Input& input_;
  torch_logs::LineParser parser_;
  xla::Clues xla_clues_;
};

// If the lookout saw other formats, reads the file again as one layer for each. A format takes the
// lines that it knows, the next sees only what is left, and the rest is console output.
void read_layers(Log& log, Input& file);

}  // namespace tlview
