#pragma once

#include "api/runtime.h"
#include "cli/command.h"

namespace tlview::cli {

class OpenLog;

// What `summary` prints, which `record` ends with.
Result<Exit> print_summary(OpenLog& log, const Arguments& arguments);
// What `runtime --against` begins with, which `diff` and `record` print too.
std::string render_step_change(const api::StepChange& change);

Command summary_command();
Command breaks_command();
Command recompiles_command();
Command guards_command();
Command failures_command();
Command time_command();
Command runtime_command();
Command cache_command();
Command shapes_command();
Command export_command();
Command explain_command();
Command pieces_command();
Command source_command();
Command environment_command();
Command compiles_command();
Command provenance_command();
Command comm_command();
Command ops_command();
Command ranks_command();
Command digest_command();
Command diff_command();
Command check_command();
Command ls_command();
Command cat_command();
Command grep_command();
Command records_command();
Command lines_command();
Command logs_command();
Command record_command();
Command fix_command();
Command runs_command();
Command privacy_command();
Command redact_command();
Command rage_command();
Command share_command();
Command download_command();
Command html_command();
Command open_command();
Command extract_command();
Command completions_command();
Command schema_command();
Command mcp_command();
Command ask_command();
Command batch_command();

// What `schema` prints.
Json describe_api();

}  // namespace tlview::cli
