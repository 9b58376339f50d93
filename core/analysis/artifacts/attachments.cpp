#include "analysis/artifacts/attachments.h"

#include "analysis/common/record_fields.h"
#include "base/text.h"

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

std::vector<DumpedFile> find_dumped_files(const Process& process) {
  std::vector<DumpedFile> files;
  for (Artifact& artifact : list_artifacts(process, find_records(process, {"dump_file*"}))) {
    const RecordType& type = *artifact.record->type;
    if (type.kind == "dump_file")
      files.push_back({after(type.name, "dump_file_"), std::move(artifact)});
  }
  return files;
}

}  // namespace tlview
