#include "cli/commands/commands.h"

namespace tlview::cli {

std::span<const Command> all_commands() {
  static const std::vector<Command> kCommands = {
      summary_command(), breaks_command(), compiles_command(), ls_command(), cat_command(),
  };
  return kCommands;
}

}  // namespace tlview::cli
