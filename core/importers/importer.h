#pragma once

#include <memory>
#include <string_view>

#include "base/text.h"
#include "importers/margin.h"
#include "io/source.h"
#include "store/log.h"

namespace tlview {

// How well the start of a file fits a format. A program's output may have lines of several, so
// anything short of certainty waits for a longer look.
enum class Match : uint8_t { kNone, kFaint, kGood, kCertain };

// A checkpoint or an archive may hold a log's lines.
inline bool is_binary(std::string_view head) {
  constexpr size_t kSampleBytes = 512;
  return head.substr(0, kSampleBytes).find('\0') != std::string_view::npos;
}

inline bool has_line_beginning(std::string_view head, std::string_view text) {
  return head.starts_with(text) || contains(head, concat('\n', text));
}

// Reads the files of one format into a log.
class Importer {
 public:
  virtual ~Importer() = default;

  virtual std::string_view format() const = 0;
  // `head` is the start of a file, and may end anywhere.
  virtual Match match(std::string_view head) const = 0;
  // What would have to come off the lines of `head`, if they are of this format. Console output
  // keeps its margin, which tells its processes apart.
  virtual Margin margin(std::string_view /*head*/) const { return {}; }
  virtual std::unique_ptr<ChunkSink> open(Input& input, std::string_view head) = 0;
  // Takes over what an importer of the same format has read of later files, and not yet finished.
  virtual void absorb(Importer& /*later*/) {}
  // After the last file: settles what depends on more than one.
  virtual void finish() {}
};

using Importers = std::span<const std::unique_ptr<Importer>>;

}  // namespace tlview
