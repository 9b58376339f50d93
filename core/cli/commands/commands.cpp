#include "cli/commands/commands.h"

namespace tlview::cli {

std::span<const Command> all_commands() {
  static const std::vector<Command> kCommands = {
      summary_command(),     breaks_command(),   recompiles_command(), ranks_command(),
      guards_command(),      failures_command(), time_command(),       cache_command(),
      shapes_command(),      export_command(),   pieces_command(),     source_command(),
      environment_command(), compiles_command(), provenance_command(), comm_command(),
      ops_command(),         ls_command(),       cat_command(),        lines_command(),
      logs_command(),        record_command(),   runs_command(),       privacy_command(),
      redact_command(),      rage_command(),     share_command(),      download_command(),
      html_command(),        open_command(),
  };
  return kCommands;
}

}  // namespace tlview::cli
