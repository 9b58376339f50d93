#include <algorithm>
#include <filesystem>

#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/output_file.h"
#include "cli/rendering.h"
#include "cli/report.h"

namespace tlview::cli {
namespace {

bool is_one_of_the_logs(const std::string& path, const Json& files) {
  return std::ranges::any_of(files, [&](const Json& file) {
    std::error_code ignored;
    return std::filesystem::equivalent(text_of(file["name"]), path, ignored);
  });
}

std::string render_digest(const Json& written) {
  return concat("Wrote ", text_of(written["path"]), ": ",
                format_bytes(written["bytes"].get<uint64_t>()), " for ",
                count_of(written["processes"].get<uint64_t>(), "process", "processes"), ".\n");
}

Result<Exit> run_digest(const Arguments& arguments) {
  constexpr unsigned kPrivate = 0600;
  const std::optional<std::string> path = arguments.value("--output");
  if (!path) return Error{"Name the file to write: -o node0.digest"};
  Result<OpenLog> log = OpenLog::open(arguments.operands, arguments);
  if (!log) return log.error();
  const Result<Json> contents = log->query({{"query", "contents"}});
  if (!contents) return contents.error();
  if (is_one_of_the_logs(*path, (*contents)["files"]))
    return Error{*path + " is a log being read. Choose another name."};
  const Result<std::string> digest = log->content({{"query", "digest"}});
  if (!digest) return digest.error();
  const Status written = write_file(*path, *digest, kPrivate, arguments.has("--force"));
  if (!written) return written.error();
  return print_answer(*log, arguments,
                      with_schema({{"path", *path},
                                   {"bytes", digest->size()},
                                   {"processes", (*contents)["processes"].size()}}),
                      render_digest);
}

}  // namespace

Command digest_command() {
  return {"digest",
          "PATH... -o FILE",
          "Reduce a node's logs to a small file that ranks and summary take in their place",
          "tlview digest trace/ -o \"$(hostname).digest\"\n"
          "srun --ntasks-per-node 1 sh -c 'tlview digest /tmp/trace -o \"$SLURM_NODEID.digest\"'",
          report_options({{"--output", "FILE", "Where to write", "-o"},
                          {"--force", "", "Replace FILE if it exists"}}),
          run_digest};
}

}  // namespace tlview::cli
