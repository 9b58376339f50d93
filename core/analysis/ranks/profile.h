#pragma once

#include <string>
#include <vector>

#include "model/log.h"

namespace tlview {

// What is compared between ranks. Nothing in it depends on time, addresses or file names.
struct RankProfile {
  struct OfCompile {
    const Compile* compile = nullptr;
    std::string key;  // the id, with a count if it is used again
    std::vector<std::string> cache;
    std::vector<std::string> collectives;  // in order, without the waits
    uint64_t missing_waits = 0;
    std::vector<std::string> tensors;  // for each operation, its name and its outputs
  };

  uint32_t rank = 0;
  std::vector<OfCompile> compiles;
  std::vector<std::string> execution_order;

  // These do, and are no reason to call ranks different.
  std::optional<double> compile_seconds;
  std::optional<double> estimated_seconds;  // of running every graph once

  static RankProfile of(uint32_t rank, const Processes& processes);
};

}  // namespace tlview
