#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "store/log.h"

namespace tlview {

enum class Severity : uint8_t { kError, kWarning, kInfo };

constexpr auto names_of(Severity) { return std::array{"error", "warning", "info"}; }

// Where the evidence is: a view of the page, and what to select in it.
struct Target {
  std::string_view view;
  std::string item;
  const Compile* compile = nullptr;
};

// One thing that is wrong, as a sentence, a place and a next step. Backticks enclose code.
struct Finding {
  std::string_view kind;
  Severity severity = Severity::kWarning;
  std::string message;
  Frame place;
  std::string next_step;
  std::optional<double> seconds;
  size_t count = 1;
  std::vector<const Compile*> compiles;
  Target target;
};

// Adds up times of which any may be unknown.
inline void add_seconds(std::optional<double>& total, std::optional<double> seconds) {
  if (seconds) total = total.value_or(0) + *seconds;
}

// For compiles that come in order: leaves out null, and one that was just added.
inline void append_once(std::vector<const Compile*>& compiles, const Compile* compile) {
  if (compile != nullptr && (compiles.empty() || compiles.back() != compile))
    compiles.push_back(compile);
}

// A short name for an item that links can use: it depends on nothing but `identity`.
std::string item_id(std::string_view identity);

// Each id once, in the order given.
std::vector<std::string> distinct_ids(const std::vector<const Compile*>& compiles);

}  // namespace tlview
