#pragma once

#include <map>
#include <vector>

#include "store/log.h"

namespace tlview {

// One run of a distributed program.
struct Job {
  std::map<uint32_t, Processes> ranks;  // a rank's log may be in several files
};

// In the order that they began. Forked children, and processes with no rank, are in none.
std::vector<Job> find_jobs(const Processes& processes);

}  // namespace tlview
