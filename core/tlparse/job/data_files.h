#pragma once

#include "tlparse/job/rank_facts.h"

namespace tlview::tlparse {

// The schedules, the estimates of run time and their timeline, as far as the job has any.
void write_job_data(const JobFacts& job, Folder& folder);

// The text of collectives_parity.json.
std::string parity_json(const RankFacts& facts);

}  // namespace tlview::tlparse
