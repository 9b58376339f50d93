#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "store/facts.h"
#include "store/log.h"

namespace tlview {

// What is compared between ranks. Its text is interned, so that equal ranks share it.
struct RankProfile {
  using List = GraphFacts::List;

  struct OfCompile : GraphFacts {
    const Compile* compile = nullptr;
    std::string_view cache;  // a list

    std::string_view collectives() const { return schedule.value_or(calls.value_or("")); }
  };

  uint32_t rank = 0;
  std::vector<OfCompile> compiles;
  std::vector<std::string> execution_order;
  std::optional<double> compile_seconds;

  static RankProfile of(uint32_t rank, const Processes& processes, StringPool& strings);
};

std::vector<std::string_view> items_of(std::string_view list);

// One compile, on each rank that made it.
struct CompileRow {
  std::vector<const RankProfile::OfCompile*> cells;  // for each profile; null where it has none
  const Compile* first = nullptr;

  // The first rank's id, with a count if it is used again.
  std::string key() const;
};

// Pairs the ranks' compiles, keeping their order. A function that only one rank compiles shifts
// all its later ids, so they are paired by function wherever the log names every one.
std::vector<CompileRow> align_compiles(const std::vector<RankProfile>& profiles);

}  // namespace tlview
