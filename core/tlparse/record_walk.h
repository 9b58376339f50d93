#pragma once

#include <functional>
#include <string>
#include <vector>

#include "importers/torch_trace/record_line.h"
#include "tlparse/extract.h"

namespace tlview::tlparse {

// What every part of a report is written with.
struct Context {
  const Log& log;
  const Options& options;
  Remarks& remarks;
  Folder& folder;
};

// One record, valid during its visit.
struct Visited {
  const Context& context;
  const Process& process;
  const Record& record;
  uint32_t line_number = 0;
  const torch_trace::RecordLine& line;
  const std::vector<JsonMember>& members;
  const torch_trace::Envelope& envelope;
  const std::string& payload;
  // The first rank that a file names is the report's. What has another, or none, is not shown.
  bool is_of_other_rank = false;

  std::string remark(std::string_view what) const;
};

// Visits the records in log order, but for string definitions, and reads each file once. `copy`, if
// given, gets the files' text, or just these processes' part of it where a file has others too.
void walk_records(const Context& context, const Processes& processes, ChunkSink* copy,
                  const std::function<void(const Visited&)>& visit);

}  // namespace tlview::tlparse
