#include <algorithm>
#include <filesystem>
#include <new>

#include "base/text.h"
#include "cli/command.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

const Command* find_command(std::string_view name) {
  const auto found = std::ranges::find(all_commands(), name, &Command::name);
  return found == all_commands().end() ? nullptr : &*found;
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

Result<Exit> run(std::span<const std::string> words) {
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
  const Result<Arguments> arguments = parse_arguments(*command, words);
  if (!arguments) return arguments.error();
  return arguments->has("--help") ? print(help_for(*command)) : command->run(*arguments);
}

}  // namespace
}  // namespace tlview::cli

int main(int argc, char** argv) {
  using tlview::cli::Exit;
  tlview::cli::prepare_streams();
  try {
    const tlview::Result<Exit> status =
        tlview::cli::run(tlview::cli::words_of({argv, argv + argc}));
    if (status) return static_cast<int>(*status);
    tlview::cli::complain(status.error().message);
  } catch (const std::bad_alloc&) {
    std::fputs("tlview: Out of memory.\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "tlview: Internal error: %s\n", error.what());
  }
  return static_cast<int>(Exit::kUnusable);
}
