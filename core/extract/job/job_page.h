#pragma once

#include <string>

#include "analysis/ranks/jobs.h"
#include "extract/job/rank_facts.h"

namespace tlview::extract {

std::string job_page(const Options& options, const Job& job, const JobFacts& facts,
                     bool has_events);

}  // namespace tlview::extract
