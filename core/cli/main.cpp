#include <algorithm>
#include <filesystem>
#include <new>

#include "base/ranges.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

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

const Command* find_command(std::string_view name) {
  const std::span<const Command> commands = all_commands();
  return find_by(commands, name, &Command::name);
}

bool is_mistyped_command(const std::string& word) {
  std::error_code ignored;
  return std::ranges::all_of(word, is_word_char) && !std::filesystem::exists(word, ignored);
}

// Under the name tlparse, the program is its extract command.
std::vector<std::string> words_of(std::span<char*> argv) {
  std::vector<std::string> words(argv.begin() + 1, argv.end());
  const bool asks_version = !words.empty() && (words[0] == "--version" || words[0] == "-V");
  if (std::filesystem::path(argv.front()).stem() == "tlparse" && !asks_version) {
    words.insert(words.begin(), "extract");
  }
  return words;
}

}  // namespace

Result<Exit> run_command(std::span<const std::string> words) {
  if (words.empty()) {
    std::fputs(general_help().c_str(), stderr);
    return Exit::kUnusable;
  }
  const std::string& first = words.front();
  if (first == "--version" || first == "-V") return print("tlview " TLVIEW_VERSION "\n");
  if (first == "--help" || first == "-h" || first == "help") {
    const Command* topic = words.size() > 1 ? find_command(words[1]) : nullptr;
    return print(topic != nullptr ? help_for(*topic) : general_help());
  }

  const Command* command = find_command(first);
  if (command != nullptr) {
    words = words.subspan(1);
  } else if (is_mistyped_command(first)) {
    return Error{concat(first, ": no such file or command. See tlview --help")};
  } else {
    command = find_command("summary");
  }
  TL_TRY(const Arguments arguments, parse_arguments(*command, words));
  return arguments.has("--help") ? print(help_for(*command)) : command->run(arguments);
}

}  // namespace tlview::cli

int main(int argc, char** argv) {
  using tlview::cli::Exit;
  tlview::cli::prepare_streams();
  try {
    const tlview::Result<Exit> status =
        tlview::cli::run_command(tlview::cli::words_of({argv, argv + argc}));
    if (status) return static_cast<int>(*status);
    tlview::cli::complain(status.error().message);
  } catch (const std::bad_alloc&) {
    std::fputs("tlview: Out of memory.\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "tlview: Internal error: %s\n", error.what());
  }
  return static_cast<int>(Exit::kUnusable);
}
