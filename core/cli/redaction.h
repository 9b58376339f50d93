#pragma once

#include <string>
#include <vector>

#include "cli/report.h"

// What the commands that write a redacted log have in common.
namespace tlview::cli {

// Adds --level, --word, --drop-bulk and --mapping.
std::vector<Option> redaction_options(std::vector<Option> own);
Result<Json> redaction_request(const Arguments& arguments);

// Writes the log to `path`, as gzip if that ends in .gz, and no more readable than its inputs.
// Writes the mapping if --mapping asks. Returns the core's report without the mapping, and with
// `remaining` and `fingerprint` from reading the result back.
Result<Json> write_redacted(OpenLog& log, const Json& request, const std::string& path,
                            const Arguments& arguments);

// The names of the log's `inputs`, and of the `outputs` for a file for each process.
Result<Json> plan_redaction(OpenLog& log);

// The two halves of write_redacted, for writing several files. `path` may then be their directory.
Result<Json> redact_into(OpenLog& log, Json request, const std::string& path,
                         const Arguments& arguments);
Result<Json> conclude_redaction(Json report, const Json& request, const std::string& path,
                                const Arguments& arguments);

// Both take an answer whose strings have been made printable.
std::string render_privacy(const Json& privacy);
std::string render_redaction(const Json& redaction);

}  // namespace tlview::cli
