#include "search/record_text.h"

#include "importers/torch_logs/line.h"
#include "importers/torch_trace/record_line.h"
#include "store/format.h"

namespace tlview::search {

RecordText RecordText::parse(std::string_view format, std::string_view line) {
  if (format_called(format)->lines != Format::Lines::kRecords) {
    torch_logs::LineParser parser;
    const torch_logs::Line& parsed = parser.parse(line);
    return {std::string(parsed.time), std::string(parsed.text)};
  }
  const auto record = torch_trace::RecordLine::parse(line);
  std::vector<JsonMember> members;
  if (!record || !skim_object(record->json, members)) return {"", std::string(line)};
  return {std::string(record->time), std::string(torch_trace::Envelope::from(members).body), true};
}

}  // namespace tlview::search
