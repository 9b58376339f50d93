#pragma once

#include <functional>
#include <map>

#include "tlparse/contents.h"

namespace tlview::tlparse {

// The report of one log or one rank. `on_event` is shown the members of each timing event.
Contents write_log_report(const Context& context, const Processes& processes,
                          const std::function<void(std::vector<JsonMember>&)>& on_event = {});

// The report of torch.export: its issues, a page for each guard, and the exported programs.
void write_export_report(const Context& context, const Processes& processes);

// A report for each rank, and the files and the page that compare them.
void write_job_report(const Context& context, const std::map<uint32_t, Processes>& ranks);

// Writes the file or page of one record, if it gets one, and lists it. Returns the path at which
// its payload can be read as it was logged, if it has one.
std::string write_record(const Visited& visited, Contents& contents);

}  // namespace tlview::tlparse
