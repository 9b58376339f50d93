#include <algorithm>
#include <filesystem>

#include "base/text.h"
#include "base/wording.h"
#include "cli/browser/embedded_page.h"
#include "cli/browser/log_files.h"
#include "cli/browser/markup.h"
#include "cli/commands/commands.h"
#include "cli/output_file.h"
#include "cli/progress.h"
#include "cli/sharing/viewer_link.h"
#include "cli/terminal.h"
#include "importers/loader.h"
#include "io/packing.h"

namespace tlview::cli {
namespace {

constexpr unsigned kPrivateMode = 0600;

// A browser has a longest string, so a file goes into the page in pieces.
class PieceSink final : public ChunkSink {
 public:
  explicit PieceSink(ChunkSink& page) : page_(page) {}

  bool feed(std::string_view chunk) override { return page_.feed(file_piece(chunk)); }
  void finish() override {}

 private:
  ChunkSink& page_;
};

// Gzip passes through as it is, so that the page shows any damage. Anything else is packed.
Status embed_file(const GivenFile& file, ChunkSink& page, Progress& progress) {
  PieceSink pieces(page);
  std::unique_ptr<ChunkSink> packer;
  bool wanted = page.feed(file_start(file.name));
  std::string chunk;
  for (uint64_t offset = 0; wanted && offset < file.bytes; offset += chunk.size()) {
    chunk.resize(std::min<uint64_t>(kChunkBytes, file.bytes - offset));
    const Result<size_t> size = file.source->read(offset, chunk);
    if (!size) return Error{concat(file.name, ": ", size.error().message)};
    if (*size < chunk.size()) return Error{file.name + " was cut short while it was being read."};
    if (offset == 0 && !is_gzip(chunk)) packer = make_gzip_encoder(pieces);
    wanted = packer ? packer->feed(chunk) : pieces.feed(chunk);
    progress.advance(chunk.size());
  }
  if (packer) packer->finish();
  page.feed(kFileEnd);
  return Done{};
}

Status write_page(PageHalves page, std::span<const GivenFile> files, OutputFile& output) {
  uint64_t total = 0;
  for (const GivenFile& file : files) total += file.bytes;
  Progress progress(total);

  output.feed(page.top);
  for (const GivenFile& file : files) {
    if (Status embedded = embed_file(file, output, progress); !embedded) return embedded;
  }
  output.feed(viewer_note(viewer_address()));
  output.feed(page.bottom);
  return output.commit();
}

// A file in an archive is named as if that were a folder.
bool is_or_holds(const std::string& path, std::filesystem::path log) {
  std::error_code ignored;
  while (log.has_relative_path() && !std::filesystem::exists(log, ignored)) log = log.parent_path();
  return std::filesystem::equivalent(log, path, ignored);
}

Result<Exit> run_html(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.value("--output");
  if (!path) return Error{"Name the file to write: tlview html LOG -o report.html"};
  const Result<std::string_view> page = embedded_page();
  if (!page) return page.error();
  const Result<std::vector<GivenFile>> files = log_files(arguments.operands);
  if (!files) return files.error();

  std::error_code ignored;
  for (const GivenFile& file : *files) {
    if (is_or_holds(*path, file.name)) {
      return Error{*path + " is the log itself. Name another file to write."};
    }
  }
  const auto output = OutputFile::create(*path, kPrivateMode, arguments.has("--force"));
  if (!output) return output.error();
  if (Status written = write_page(cut_page(*page), *files, **output); !written) {
    return written.error();
  }

  const Status said = write_out(concat(
      "Wrote ", printable(*path), " (", format_bytes(std::filesystem::file_size(*path, ignored)),
      "), which opens in a browser with no network.\n",
      styled(Style::kYellow, "It holds the whole log, unredacted."),
      " tlview privacy shows what that gives away.\n"
      "To share less, run tlview redact first and make the page from its output.\n"));
  if (!said) return said.error();
  return Exit::kRead;
}

}  // namespace

Command html_command() {
  return {"html",
          "PATH... -o FILE",
          "Write the viewer and the whole log as one page that works offline",
          "tlview html trace/ -o report.html\n"
          "tlview redact trace/ -o safe.log.gz && tlview html safe.log.gz -o report.html",
          {{"--output", "FILE", "The page to write, readable by you alone", "-o"},
           {"--force", "", "Replace FILE if it exists"}},
          run_html};
}

}  // namespace tlview::cli
