#pragma once

#include <array>
#include <variant>

#include "api/common/objects.h"

namespace tlview::api {

inline constexpr std::array kCheckFormats = {"markdown", "github", "sarif"};

// A count, or for `compile_seconds` a time.
using Figure = std::variant<uint64_t, Seconds>;

struct Check {
  TL_OBJECT(Check, "One thing that a run is held to.");
  TL_FIELD(Text, name);
  TL_FIELD(bool, passed);
  TL_FIELD(Text, message);
  TL_FIELD(std::optional<Figure>, value);
  TL_FIELD(std::optional<Figure>, limit);
  TL_FIELD(std::vector<Finding>, findings, "Those that made it fail.");
};

struct Limits {
  TL_OBJECT(Limits);
  TL_FIELD(Omitted<uint64_t>, breaks);
  TL_FIELD(Omitted<uint64_t>, recompiles);
  TL_FIELD(Omitted<uint64_t>, failures);
  TL_FIELD(Omitted<uint64_t>, divergences);
  TL_FIELD(Omitted<uint64_t>, errors);
  TL_FIELD(Omitted<double>, compile_seconds);
  TL_FIELD(Omitted<uint64_t>, compiles, "With 0, a log that has none passes.");
};

struct CheckRequest {
  TL_OBJECT(CheckRequest, "Holds a run to limits, and to a baseline or the `against` log.");
  TL_OPTIONAL(Limits, max);
  TL_OPTIONAL(Text, baseline, "The text of a stored one.");
  TL_OPTIONAL(Texts, ignore, "Rules whose findings do not count, nor what follows from them.");
  TL_FIELD(Omitted<OneOf<kCheckFormats>>, format, "Asks for `text`.");
  TL_OPTIONAL(Text, root, "Where the repository was when the log was recorded.");
};

struct Checks {
  TL_OBJECT(Checks);
  TL_FIELD(bool, passed);
  TL_FIELD(Text, verdict);
  TL_FIELD(std::vector<Check>, checks);
  TL_FIELD(
      std::vector<Finding>, causes,
      "The roots of the checks' findings, worst first, each followed by those that it caused.");
  TL_FIELD(Omitted<Text>, text);
  TL_FIELD(Omitted<Text>, job_summary, "Markdown, with the format `github`.");
};

struct BaselineRequest {
  TL_OBJECT(BaselineRequest, "Gives the run as a baseline file.");
};

Result<Checks> answer(const CheckRequest& request, const Context& context);
Result<std::string> answer(const BaselineRequest& request, const Context& context);

}  // namespace tlview::api
