#include "cli/commands/commands.h"

namespace tlview::cli {

std::span<const Command> all_commands() {
  static const std::vector<Command> kCommands = {
      // What went wrong
      summary_command(), breaks_command(), recompiles_command(), ranks_command(), guards_command(),
      failures_command(), time_command(), runtime_command(), cache_command(), shapes_command(),
      export_command(), explain_command(),
      // What was compiled
      compiles_command(), pieces_command(), provenance_command(), source_command(),
      environment_command(),
      // Other kinds of log
      comm_command(), ops_command(), lines_command(),
      // The log's own contents
      ls_command(), cat_command(), grep_command(), records_command(), extract_command(),
      // Comparing
      diff_command(), check_command(),
      // Recording
      logs_command(), record_command(), fix_command(), runs_command(), digest_command(),
      // Sharing
      privacy_command(), redact_command(), rage_command(), share_command(), download_command(),
      html_command(), open_command(),
      // Serving other programs
      mcp_command(), ask_command(), batch_command(),
      // Setting up
      completions_command(), schema_command()};
  return kCommands;
}

}  // namespace tlview::cli
