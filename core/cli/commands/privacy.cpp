#include <filesystem>

#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/redaction.h"
#include "cli/rendering.h"

namespace tlview::cli {
namespace {

Result<Exit> run_privacy(const Arguments& arguments) {
  return report(arguments, {{"query", "privacy"}, {"words", arguments.values("--word")}},
                render_privacy);
}

// A file for each process. Each continues the pseudonyms of those before.
Result<Json> write_each_process(OpenLog& log, Json request, const std::filesystem::path& directory,
                                const Arguments& arguments) {
  const Result<Json> plan = plan_redaction(log);
  if (!plan) return plan.error();
  std::error_code error;
  std::filesystem::create_directories(directory, error);
  if (error) return Error{concat("Cannot create ", directory.string(), ": ", error.message(), ".")};
  Json total = {{"bytes", 0}, {"records", 0}, {"dropped_records", 0}, {"bulk_bytes", 0}};
  Result<Json> report = Json();
  for (const Json& output : (*plan)["outputs"]) {
    request["process"] = output["process"];
    report = redact_into(log, request, (directory / text_of(output["name"])).string(), arguments);
    if (!report) return report;
    request["mapping"] = (*report)["mapping"];
    for (const auto& [key, sum] : total.items())
      total[key] = sum.get<uint64_t>() + (*report)[key].get<uint64_t>();
  }
  report->update(total);
  return conclude_redaction(std::move(*report), request, directory.string(), arguments);
}

Result<Exit> run_redact(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.value("--output");
  if (!path) return Error{"Name the file to write: -o redacted.log.gz"};
  if (path->ends_with(".zip")) return Error{"tlview packs with gzip. End the name in .gz."};
  const Result<Json> request = redaction_request(arguments);
  if (!request) return request.error();
  Result<OpenLog> log = OpenLog::open(arguments.operands, arguments);
  if (!log) return log.error();
  std::error_code ignored;
  const bool is_directory = path->ends_with('/') || std::filesystem::is_directory(*path, ignored);
  if (is_directory && arguments.has("--rank")) return Error{"With --rank, name a file to write."};
  const Result<Json> redaction = is_directory ? write_each_process(*log, *request, *path, arguments)
                                              : write_redacted(*log, *request, *path, arguments);
  if (!redaction) return redaction.error();
  return print_answer(*log, arguments, *redaction, render_redaction);
}

}  // namespace

Command privacy_command() {
  return {"privacy",
          "PATH...",
          "Show what a log gives away",
          "tlview privacy trace/\n"
          "tlview privacy trace/ --word codename",
          report_options({{"--word", "TEXT", "Also look for TEXT; may be repeated"}}),
          run_privacy};
}

Command redact_command() {
  return {
      "redact",
      "PATH... -o FILE",
      "Write a copy with what is private taken out",
      "tlview redact trace/ -o shared.log.gz\n"
      "tlview redact trace/ -o shared.log.gz --level source --word codename --mapping names.json",
      report_options(redaction_options(
          {{"--output", "FILE",
            "Where to write: gzip if it ends in .gz, a file for each rank if in /", "-o"},
           {"--force", "", "Replace FILE if it exists"}})),
      run_redact};
}

}  // namespace tlview::cli
