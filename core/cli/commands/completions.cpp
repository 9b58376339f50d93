#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/report.h"

namespace tlview::cli {
namespace {

// Every command takes it, so none lists it.
constexpr Option kHelpOption = {"--help", "", "Show the options and examples", "-h"};

std::vector<Option> options_with_help(const Command& command) {
  std::vector<Option> options = command.options;
  options.push_back(kHelpOption);
  return options;
}

// Where the word has no completion of ours, `-o default` offers file names.
std::string bash_script() {
  std::string names;
  std::string cases;
  for (const Command& command : all_commands()) {
    names += concat(' ', command.name);
    cases += concat("      ", command.name, ") words='");
    for (const Option& option : options_with_help(command)) cases += concat(' ', option.name);
    cases += "' ;;\n";
  }
  return concat(
      "_tlview() {\n"
      "  local word=${COMP_WORDS[COMP_CWORD]} words=\n"
      "  if ((COMP_CWORD == 1)); then\n"
      "    words='--help --version",
      names,
      "'\n"
      "  elif [[ $word == -* ]]; then\n"
      "    case ${COMP_WORDS[1]} in\n",
      cases,
      "    esac\n"
      "  fi\n"
      "  COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n"
      "}\n"
      "complete -o default -F _tlview tlview\n");
}

std::string zsh_quoted(std::string_view text) {
  return concat('\'', replace_all(text, "'", "'\\''"), '\'');
}

std::string zsh_option(std::string_view name, const Option& option) {
  const std::string help = replace_all(replace_all(option.help, "[", "\\["), "]", "\\]");
  const std::string value = concat(':', replace_all(option.value, ":", "\\:"), ":_files");
  return concat(" \\\n      ",
                zsh_quoted(concat('*', name, '[', help, ']', option.value.empty() ? "" : value)));
}

std::string zsh_script() {
  std::string described;
  std::string cases;
  for (const Command& command : all_commands()) {
    described += concat("    ", zsh_quoted(concat(command.name, ':', command.purpose)), '\n');
    cases += concat("    ", command.name, ") _arguments -S");
    for (const Option& option : options_with_help(command)) {
      cases += zsh_option(option.name, option);
      if (!option.alias.empty()) cases += zsh_option(option.alias, option);
    }
    cases += command.options_come_first ? " '*:::command:_normal' ;;\n" : " '*:path:_files' ;;\n";
  }
  return concat(
      "#compdef tlview\n\n"
      "_tlview() {\n"
      "  local -a subcommands=(\n",
      described,
      "  )\n"
      "  if ((CURRENT == 2)); then\n"
      "    _describe command subcommands\n"
      "    _files\n"
      "    return 0\n"
      "  fi\n"
      "  shift words\n"
      "  ((CURRENT--))\n"
      "  case $words[1] in\n",
      cases,
      "    *) _files ;;\n"
      "  esac\n"
      "}\n\n"
      "if [[ $funcstack[1] == _tlview ]]; then _tlview \"$@\"; else compdef _tlview tlview; fi\n");
}

std::string fish_quoted(std::string_view text) {
  return concat('\'', replace_all(replace_all(text, "\\", "\\\\"), "'", "\\'"), '\'');
}

std::string fish_script() {
  std::string script;
  for (const Command& command : all_commands()) {
    script += concat("complete -c tlview -n __fish_use_subcommand -a ", command.name, " -d ",
                     fish_quoted(command.purpose), '\n');
    for (const Option& option : options_with_help(command)) {
      script += concat("complete -c tlview -n '__fish_seen_subcommand_from ", command.name, "' -l ",
                       option.name.substr(2));
      if (!option.alias.empty()) script += concat(" -s ", option.alias.substr(1));
      script += concat(option.value.empty() ? "" : " -r", " -d ", fish_quoted(option.help), '\n');
    }
  }
  return script;
}

Result<Exit> run_completions(const Arguments& arguments) {
  if (arguments.operands.size() != 1) return Error{"Name one shell: bash, zsh or fish."};
  const std::string& shell = arguments.operands.front();
  if (shell == "bash") return print(bash_script());
  if (shell == "zsh") return print(zsh_script());
  if (shell == "fish") return print(fish_script());
  return Error{concat("There are completions for bash, zsh and fish, not ", code(shell), ".")};
}

}  // namespace

Command completions_command() {
  return {"completions",
          "bash|zsh|fish",
          "Print a script that completes commands and options in a shell",
          "eval \"$(tlview completions bash)\"\n"
          "tlview completions fish | source",
          {},
          run_completions};
}

}  // namespace tlview::cli
