#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "guide/options.h"

// Reads a value of TORCH_LOGS by PyTorch's rules.
namespace tlview::guide {

enum class Level : uint8_t { kErrors, kInfo, kDebug };

constexpr auto names_of(Level) { return std::array{"error", "info", "debug"}; }

// What stands between two commas.
struct Part {
  std::string text;
  std::string name;  // without its sign
  Level level = Level::kInfo;
  const Option* option = nullptr;  // null for a module, and for an unknown name
  std::string problem;             // why PyTorch would refuse it
  std::string suggestion;          // to put in place of `text`

  bool is_artifact() const {
    return option != nullptr && option->registration.kind == Kind::kArtifact;
  }
};

struct Setting {
  std::vector<Part> parts;

  // `help` and `+help` make PyTorch list its options and stop.
  bool asks_for_help() const { return parts.size() == 1 && parts[0].name == "help"; }
  bool is_valid() const;
  // The releases that have every option in it.
  Releases releases() const;
  std::string text() const;
  // With each suggestion taken. Empty if that would not make it valid, or it is valid already.
  std::string corrected() const;
};

// Also takes a whole command, such as `TORCH_LOGS="+dynamo" python train.py`.
Setting parse_setting(std::string_view text);

// Whether the two may set the level of one logger, in which case the later one wins.
bool overlap(const Part& one, const Part& other);

// What a valid part does, as a sentence.
std::string explain(const Setting& setting, const Part& part);

// The two ways to apply a valid setting.
std::string shell_line(const Setting& setting);

// Python that leaves logging in the same state, for a program that has imported torch.
std::string set_logs_call(const Setting& setting);

}  // namespace tlview::guide
