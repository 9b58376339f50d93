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

}  // namespace tlview
