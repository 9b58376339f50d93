#include "analysis/artifacts/links.h"

#include "analysis/common/record_fields.h"

namespace tlview {

LoggedLink LoggedLink::read(const Process& process, uint32_t record) {
  if (process.records[record].type->kind != "link") return {};
  const RecordFields fields(process, process.records[record]);
  return {fields.text("name"), fields.text("url")};
}

std::vector<LoggedLink> find_links(const Process& process, const Compile* compile) {
  std::vector<LoggedLink> links;
  for (const uint32_t index :
       compile != nullptr ? find_records(*compile, {"link"}) : find_records(process, {"link"})) {
    const Record& record = process.records[index];
    if (process.compile_of(record) == compile && record.type->kind == "link")
      links.push_back(fact_of<LoggedLink>(process, index));
  }
  return links;
}

}  // namespace tlview
