#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/github/gists.h"
#include "cli/output_file.h"
#include "cli/system/dialogue.h"
#include "cli/terminal.h"
#include "gist/gist.h"
#include "importers/loader.h"
#include "io/gist_part.h"
#include "io/packing.h"

namespace tlview::cli {
namespace {

template <typename Take>
Status decode_all(Decoder& decoder, std::string_view input, const Take& take) {
  std::string chunk(kChunkBytes, '\0');
  while (const size_t size = decoder.decode(input, chunk, true)) {
    take(std::string_view(chunk).substr(0, size));
  }
  if (decoder.damage().empty()) return Done{};
  return Error{concat("The log cannot be recovered: ", decoder.damage(), ".")};
}

Result<std::string> download_gzipped_log(const std::string& id) {
  TL_TRY(const std::vector<DownloadedFile> files, download_gist(id));
  if (!is_gist_part(files.front().bytes)) {
    return Error{"tlview did not pack this gist. Download its files from its page as they are."};
  }
  std::string gzipped;
  TL_CHECK(decode_all(*make_gist_decoder(), files.front().bytes,
                      [&](std::string_view bytes) { gzipped += bytes; }));
  return gzipped;
}

Result<Exit> run_download(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.value("--output");
  const std::optional<std::string> id =
      arguments.operands.size() == 1 ? gist::id_in(arguments.operands.front()) : std::nullopt;
  if (!id) return Error{"download takes one address, such as https://gist.github.com/OWNER/ID"};
  if (!path) return Error{"Name the file to write: -o shared.log"};
  TL_TRY(const std::unique_ptr<OutputFile> file,
         OutputFile::create(*path, kOwnerOnly, arguments.has("--force")));
  TL_TRY(const std::string gzipped, download_gzipped_log(*id));

  TL_CHECK(path->ends_with(".gz") ? file->write(gzipped)
                                  : decode_all(*make_gzip_decoder(), gzipped,
                                               [&](std::string_view bytes) { file->feed(bytes); }));
  TL_CHECK(file->commit());
  tell(concat("Wrote ", printable(*path), ".\n"));
  return Exit::kRead;
}

}  // namespace

Command download_command() {
  return {"download",
          "GIST -o FILE",
          "Recover the raw log from a gist that share made",
          "tlview download https://gist.github.com/OWNER/ID -o shared.log",
          {{"--output", "FILE", "Where to write; gzip if it ends in .gz", "-o"},
           {"--force", "", "Replace FILE if it exists"}},
          run_download};
}

}  // namespace tlview::cli
