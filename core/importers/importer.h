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

// Text no longer than this is taken for something that a person chose to paste.
constexpr size_t kMaxPasteBytes = size_t{12} << 10U;

// A checkpoint or an archive may hold a log's lines.
inline bool is_binary(std::string_view head) {
  constexpr size_t kSampleBytes = 512;
  return head.substr(0, kSampleBytes).find('\0') != std::string_view::npos;
}

inline bool has_line_beginning(std::string_view head, std::string_view text) {
  return head.starts_with(text) || contains(head, concat('\n', text));
}

// Reads the files of one format into a log. `head` is the start of a file, and may end anywhere.
struct Importer {
  std::string_view format;
  Match (*match)(std::string_view head);
  std::unique_ptr<ChunkSink> (*open)(Log& log, Input& input, std::string_view head);
  // What would have to come off the lines of `head`, if they are of this format. Console output
  // keeps its margin, which tells its processes apart.
  Margin (*margin)(std::string_view head) = [](std::string_view) { return Margin(); };
  // After the last file: settles what depends on more than one.
  void (*finish)(Log& log) = [](Log&) {};
};

template <typename Sink>
std::unique_ptr<ChunkSink> open_with(Log& log, Input& input, std::string_view /*head*/) {
  return std::make_unique<Sink>(log, input);
}

// NOLINTBEGIN(bugprone-dynamic-static-initializers): each is a constant, in its format's folder.
extern const Importer kTraceImporter;    // what TORCH_TRACE and TORCH_DTRACE write
extern const Importer kOpTraceImporter;  // see docs/reference/op-trace-format.md
extern const Importer kProfileImporter;  // what torch.profiler exports
extern const Importer kConsoleImporter;  // what a program printed under TORCH_LOGS
extern const Importer kDumpImporter;     // CommDebugMode's JSON and its table
extern const Importer kXlaImporter;      // the text of PyTorch/XLA and Lazy Tensor Core
extern const Importer kDigestImporter;   // the files that it stands for become inputs too
// NOLINTEND(bugprone-dynamic-static-initializers)

// The trace's holds on to its processes until it has finished, and the digest's needs the finished
// processes of all the others.
inline constexpr std::array kImporters = {&kTraceImporter,   &kOpTraceImporter, &kProfileImporter,
                                          &kConsoleImporter, &kDumpImporter,    &kXlaImporter,
                                          &kDigestImporter};

}  // namespace tlview
