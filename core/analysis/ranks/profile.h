#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "store/log.h"

namespace tlview {

// What is compared between ranks. Its text is interned, so that equal ranks share it.
struct RankProfile {
  // An item on each line. There is none where the log cannot tell.
  using List = std::optional<std::string_view>;

  struct OfCompile {
    const Compile* compile = nullptr;
    std::string_view cache;  // a list
    List schedule;           // Inductor's collectives in order, without the waits
    List calls;              // the same from the generated code, or else from Dynamo's graph
    List tensors;            // for each operation, its name and its outputs
    std::optional<uint64_t> missing_waits;
    uint64_t offset = 0;                      // see InductorGraph::Parity
    std::optional<double> estimated_seconds;  // of running its graphs once

    std::string_view collectives() const { return schedule.value_or(calls.value_or("")); }
  };

  uint32_t rank = 0;
  std::vector<OfCompile> compiles;
  std::vector<std::string> execution_order;
  std::optional<double> compile_seconds;

  static RankProfile of(uint32_t rank, const Processes& processes, StringPool& strings);
};

std::vector<std::string_view> items_of(std::string_view list);

// The part of a compile's profile that takes reading its graphs. A digest keeps it as the fields of
// a record with this name.
constexpr std::string_view kGraphFacts = "graph_facts";
std::vector<Field> graph_facts(const Compile& compile);

}  // namespace tlview
