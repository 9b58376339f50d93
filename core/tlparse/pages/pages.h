#pragma once

#include <string>

#include "analysis/common/analyses.h"
#include "analysis/ranks/jobs.h"
#include "tlparse/contents.h"
#include "tlparse/job/rank_facts.h"

// The pages of a report. Each stands alone, and needs neither a server nor a network.
namespace tlview::tlparse {

std::string index_page(const Options& options, Analyses& analyses, const Contents& contents,
                       size_t failure_rows, bool has_events);

std::string job_page(const Options& options, const Job& job, const JobFacts& facts,
                     bool has_events);

struct FailuresPage {
  std::string html;
  size_t rows = 0;
};
FailuresPage failures_page(Analyses& analyses, const Contents& contents);

// `section` has the files written so far.
std::string metrics_page(const Visited& visited, const Section& section);

std::string provenance_path(const Section& section);
std::string provenance_page(const Section& section);

}  // namespace tlview::tlparse
