#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "base/result.h"

namespace tlview::cli {

enum class Exit : uint8_t { kRead = 0, kCheckFailed = 1, kUnusable = 2 };

class Schema;

struct Option {
  std::string_view name;   // "--rank"
  std::string_view value;  // "N", or empty for a switch
  std::string_view help;
  std::string_view alias = {};  // "-o"
  // For --json: each describes an answer that the command may then print.
  std::span<Json (*const)(Schema&)> answers = {};
};

struct Arguments {
  std::vector<std::string> operands;
  std::multimap<std::string_view, std::string> options;

  bool has(std::string_view option) const { return options.contains(option); }
  // The last one given.
  std::optional<std::string> value(std::string_view option) const;
  // The same, and empty if there is none.
  std::string text(std::string_view option) const { return value(option).value_or(""); }
  std::vector<std::string> values(std::string_view option) const;
  // Nothing if the option is not given.
  Result<std::optional<uint64_t>> number(std::string_view option, uint64_t most = UINT32_MAX) const;
};

struct Command {
  std::string_view name;
  std::string_view operands;  // for the usage line
  std::string_view purpose;   // one line
  std::string_view examples;
  std::vector<Option> options;
  // An error is printed, and the exit status is then kUnusable.
  Result<Exit> (*run)(const Arguments&);
  // For operands that are another program's command line, with options of its own.
  bool options_come_first = false;
};

// In the order that --help lists them.
std::span<const Command> all_commands();

// A whole command line, without the program's name.
Result<Exit> run_command(std::span<const std::string> words);

// Takes `--name value`, `--name=value`, `-abc` and `--`, with options anywhere among the operands.
Result<Arguments> parse_arguments(const Command& command, std::span<const std::string> given);

}  // namespace tlview::cli
