#pragma once

#include <array>
#include <vector>

#include "analysis/common/analyses.h"
#include "analysis/ops/cpp_frames.h"
#include "base/fields.h"

namespace tlview {

struct CallCounts {
  TL_OBJECT(CallCounts, "Calls, by the language that they were written in.");
  TL_FIELD(uint64_t, python);
  TL_FIELD(uint64_t, cpp);
  TL_FIELD(uint64_t, unknown, "These have no C++ frames to tell by.");

  uint64_t total() const { return python + cpp + unknown; }
};

// The calls of an operator that came by one way, whatever their shapes.
struct CallPath {
  std::vector<const OpSite*> sites;
  CppFrames::Caller caller;
  uint64_t count = 0;

  // Python above C++.
  std::vector<const Frame*> frames() const;
};

// The calls of an operator that one line of the user's leads to.
struct CallingLine {
  struct Function {
    const Frame* frame = nullptr;
    uint64_t count = 0;
  };

  Frame place;  // empty for calls with no Python stack
  CallCounts counts;
  std::vector<Function> callers;  // in C++
  std::vector<CallPath> paths;
};

struct OpCalls {
  // Where the count is from, the best first.
  enum class Source : uint8_t { kCalls, kCounter, kGraphs };

  std::string_view name;
  uint64_t count = 0;
  Source source = Source::kCalls;
  bool is_fallback = false;
  CallCounts counts;
  std::vector<CallingLine> lines;
};

constexpr auto names_of(OpCalls::Source) { return std::array{"calls", "counter", "graphs"}; }

// Of those that have one.
std::vector<const OpLog*> op_logs(const Processes& processes);

// Every list has its largest count first.
std::vector<OpCalls> find_op_calls(Analyses& analyses);

}  // namespace tlview
