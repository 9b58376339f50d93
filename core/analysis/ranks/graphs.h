#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "store/log.h"

namespace tlview {

constexpr std::string_view kWait = "wait_tensor";

// What Inductor logged about one graph. A compile has one for each pass.
struct InductorGraph {
  struct Op {
    std::string name;
    std::string outputs;  // the dtype, shape and strides of each
    std::optional<double> nanoseconds;
  };

  // How far the generated code departs from the schedule.
  struct Parity {
    uint64_t offset = 0;  // collectives that are in only one of the two
    uint64_t missing_waits = 0;
  };

  const Record* record = nullptr;                    // the first of its artifacts
  std::optional<std::vector<std::string>> schedule;  // as logged, waits included
  std::optional<std::vector<std::string>> calls;     // in the generated code
  std::vector<Op> ops;                               // only with LOG_TLPARSE=1

  // The offset is 0 unless there are both a schedule and code.
  Parity parity() const;
};

std::vector<InductorGraph> read_inductor_graphs(const Compile& compile);

// "all_reduce" for torch.ops._c10d_functional.all_reduce_.default, which Inductor runs in place.
// Any other operator keeps its name.
std::string_view collective_name(std::string_view op);
// The functional collectives and waits that generated code or a graph calls, by those names.
std::vector<std::string> functional_calls_in(std::string_view code);

// The last record of the order in which graphs ran, if there is one, and the compile ids in it.
const Record* execution_record(const Process& process);
std::vector<std::string> read_execution_order(const Process& process);

}  // namespace tlview
