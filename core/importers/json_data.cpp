#include "importers/json_data.h"

#include "base/text.h"
#include "importers/op_trace/lines.h"
#include "importers/other_files.h"
#include "importers/profile/walker.h"

namespace tlview {
namespace {

// A prefix of PyTorch's ends in a bracket, before a tag or a record.
bool may_quote_log(std::string_view lines) {
  for (lines = after(lines, "] "); !lines.empty(); lines = after(lines, "] ")) {
    if (lines.starts_with('[') || lines.starts_with('{')) return true;
  }
  return false;
}

bool are_data(std::string_view lines) {
  if (may_quote_log(lines) || op_trace::find_header(lines) != kNotFound) return false;
  while (!lines.empty()) {
    const std::string_view line = trim(take_line(lines));
    if (!line.empty() && (!is_json_line(line) || begins(line, profile::kOpening))) return false;
  }
  return true;
}

}  // namespace

void DataSkipper::read_lines(std::string_view lines, uint64_t /*offset*/) {
  is_all_data_ = is_all_data_ && are_data(lines);
}

}  // namespace tlview
