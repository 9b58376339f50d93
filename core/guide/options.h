#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The names that TORCH_LOGS accepts.
namespace tlview::guide {

// A component has a level. An artifact is one kind of message, and is on or off.
enum class Kind : uint8_t { kComponent, kArtifact };

constexpr auto names_of(Kind) { return std::array{"component", "artifact"}; }

// Bit n stands for PyTorch 2.n.
using Releases = uint32_t;

// What PyTorch's source says of a name.
struct Registration {
  std::string_view name;
  Kind kind;
  Releases releases;
  Releases keyword_releases;  // those whose set_logs has it as a keyword
  bool only_by_name;          // no component's level turns it on
};

// An excerpt of real output, without the prefix of each line.
struct Sample {
  std::string_view name;
  std::string_view setting;
  std::string_view text;
};

struct Description {
  std::string_view name;
  std::string_view summary;
  std::string_view use;
  std::string_view why_no_sample = {};
};

struct Topic {
  std::string_view title;
  std::span<const Description> descriptions;
};

struct Option {
  Registration registration;
  Description description;
  std::string_view topic;
  const Sample* sample;

  std::string_view name() const { return registration.name; }
  // Whether the latest release has it.
  bool is_current() const;
};

std::span<const Topic> topics();

// By topic, the most useful first.
const std::vector<Option>& all_options();
const Option* find_option(std::string_view name);

// Those whose source was read.
Releases known_releases();
// "2.1", "2.3", ...
std::vector<std::string> release_names(Releases releases);
// "2.7 to 2.14". It says so if the release before the first one was not read.
std::string describe_releases(Releases releases);

// Where someone who does not know the options starts.
struct Question {
  std::string_view text;
  std::string_view setting;
  std::string_view reading;  // what to look for in the output
};

std::span<const Question> questions();

// When TORCH_TRACE is the better choice, and when it is not.
std::span<const std::string_view> trace_advice();

// What surprises people about either way of applying a setting.
std::span<const std::string_view> usage_notes();

}  // namespace tlview::guide
