#pragma once

#include <string>

#include "analysis/ranks/jobs.h"
#include "tlparse/job/rank_facts.h"

namespace tlview::tlparse {

std::string job_page(const Options& options, const Job& job, const JobFacts& facts,
                     bool has_events);

}  // namespace tlview::tlparse
