#pragma once

#include <string>
#include <vector>

#include "analysis/common/analyses.h"
#include "analysis/recompiles/cause.h"

namespace tlview {

struct Recompile {
  const Compile* compile = nullptr;
  const Compile* previous = nullptr;  // the last compile of the function that made code, if any
  std::vector<Cause> causes;          // in PyTorch's order, and never empty
  size_t primary = 0;
  size_t raw_reasons = 0;  // of PyTorch's, those that were not understood

  const Cause& cause() const { return causes[primary]; }
  // The innermost caller outside PyTorch, where the log has one.
  Frame call_site() const;
};

// In log order, with what the reasons alone say. explain() adds the rest.
std::vector<Recompile> find_recompiles(Analyses& analyses);

// One alone, with no choice among its causes.
Recompile recompile_of(const Compile& compile, PathCompleter& paths);
const Compile* previous_of(const Compile& compile);

// What the log cannot tell about its recompiles.
std::vector<std::string> notes_on(const std::vector<Recompile>& recompiles);

// Fills in what a reason leaves out, by reading the compile's guards, inputs and symbols: the new
// value, the line that uses it, and the expression behind a ___stack source.
Recompile explain(Recompile recompile, PathCompleter& paths);

}  // namespace tlview
