#include "base/text.h"
#include "cli/command.h"
#include "cli/terminal.h"

namespace tlview::cli {

std::string general_help() {
  Table commands;
  for (const Command& command : all_commands()) {
    commands.add({std::string(command.name), std::string(command.purpose)});
  }
  return concat(
      "tlview explains PyTorch's compile logs.\n\n"
      "Usage: tlview [COMMAND] PATH... [OPTIONS]\n\n"
      "A PATH is a log (plain or gzip), a directory of logs, a gist's address, or - for standard "
      "input.\n"
      "Without a command, tlview runs summary.\n\n"
      "Commands:\n",
      commands.render("  "),
      "\nExamples:\n"
      "  TORCH_TRACE=trace python train.py   Record a log\n"
      "  tlview trace                        See what is wrong\n"
      "  tlview breaks trace --json          Get the graph breaks for a script\n\n"
      "tlview COMMAND --help lists a command's options; tlview --version gives the version.\n"
      "Exit status: 0 read, even with problems; 1 a --strict failure; 2 bad usage or nothing "
      "readable.\n");
}

std::string help_for(const Command& command) {
  Table options;
  for (const Option& option : command.options) {
    options.add(
        {concat(option.alias, option.alias.empty() ? "" : ", ", option.name, ' ', option.value),
         std::string(option.help)});
  }
  const std::string usage = command.options_come_first ? concat("[OPTIONS] ", command.operands)
                                                       : concat(command.operands, " [OPTIONS]");
  return concat(command.purpose, ".\n\nUsage: tlview ", command.name, ' ', trim(usage),
                "\n\nOptions:\n", options.render("  "), "\nExamples:\n",
                indent(command.examples, "  "), '\n');
}

}  // namespace tlview::cli
