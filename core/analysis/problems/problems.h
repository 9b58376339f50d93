#pragma once

#include <vector>

#include "analysis/common/analyses.h"
#include "analysis/common/finding.h"

namespace tlview {

struct InputProblem {
  const Input* input = nullptr;
  Problem problem;
};

struct Problems {
  std::vector<InputProblem> first;  // at most Input::kMaxProblems
  uint64_t count = 0;

  void add(const Input& input, Problem problem);
};

// Whether a file was passed over as something other than a log, which in a folder is no fault.
bool is_other_file(const Input& input);

// The damage that was noticed while indexing.
Problems find_problems(const Log& log);

// Adds a problem for each payload that does not match its checksum. Reads them all.
void verify_checksums(const Processes& processes, Problems& problems);

std::vector<Finding> damage_findings(Analyses& analyses);

}  // namespace tlview
