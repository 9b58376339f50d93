#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "store/compile_id.h"
#include "store/frame.h"
#include "store/record.h"

namespace tlview {

struct Process;

// The fields of a metrics record that analyses use. RecordReader::fields has the rest.
struct Metrics {
  enum class Pass : uint8_t { kForward, kBackward, kRuntime };

  Pass pass = Pass::kForward;
  uint32_t record = kNoIndex;

  // Each of these includes the next.
  std::optional<double> seconds;
  std::optional<double> backend_seconds;
  std::optional<double> inductor_seconds;
  std::optional<double> codegen_seconds;

  std::optional<double> seconds_before_restart;
  std::optional<double> guard_seconds;
  std::optional<int64_t> guard_count;
  std::optional<int64_t> op_count;
  std::vector<std::string_view> restart_reasons;
  std::string_view cudagraph_skip_reason;

  std::string_view fail_type;  // the class's bare name
  std::string_view fail_reason;
  Frame fail_frame;
};

// PyTorch's message about a graph break, up to where the compiler's own traceback starts.
struct LoggedBreak {
  std::string_view text;
  uint32_t record = kNoIndex;
};

// Why one earlier compile of a function could not be reused.
struct GuardFailure {
  std::string_view earlier_id;  // empty before PyTorch 2.5
  std::string_view text;
};

// A size or number that Dynamo saw change, and so made dynamic.
struct DynamicChange {
  std::string_view source;
  std::string_view dimension;  // a number, "scalar" or "all"
  std::string_view was;
  std::string_view now;
};

// The warning that a function has been compiled as often as a setting allows.
struct ReachedLimit {
  std::string_view setting;
  uint32_t compiles = 0;
};

struct Compile {
  const Process* process = nullptr;
  uint32_t index = 0;       // into Process::compiles
  CompileId id;             // empty if the log has none for it
  uint32_t generation = 0;  // torch._dynamo.reset() makes PyTorch use the same ids again

  Frame function;
  bool is_function_inferred = false;  // from code that it traced, perhaps in a call
  const Stack* stack = nullptr;       // the callers; null if the log lacks the compile's start
  uint16_t last_attempt = 0;

  std::vector<uint32_t> records;  // into Process::records
  std::vector<Metrics> metrics;
  std::vector<LoggedBreak> breaks;
  std::vector<GuardFailure> guard_failures;
  uint32_t guard_failures_record = kNoIndex;
  std::optional<ReachedLimit> limit;
  bool fell_back = false;  // its failure was no error: Dynamo left the function to run eagerly
  std::vector<DynamicChange> dynamic_changes;
  std::optional<double> traced_seconds;  // by the timeline
  double nested_seconds = 0;             // of other compiles that ran inside this one

  // Unique in the log: "0/1", "rank_2/0/1", or "0/1~2" for the second use of an id.
  std::string key() const;
  // The function for people, or what stands in for it.
  std::string title() const;
  // Equal for the versions of one function, which share its guards and recompile limit.
  using FrameKey =
      std::tuple<const Process*, std::optional<uint32_t>, std::string_view, std::string_view>;
  FrameKey frame_key() const { return {process, id.frame, function.file, function.function}; }
  const Metrics* forward() const;
  // The first metrics record that reports a failure.
  const Metrics* failure() const;
  // Forward, backward and run-time compilation together, without the compiles nested in it.
  std::optional<double> seconds() const;
  // The last record with this name.
  const Record* find_record(std::string_view name) const;
};

}  // namespace tlview
