#include "analysis/artifacts/attachments.h"

#include <algorithm>

#include "base/text.h"

namespace tlview {

std::vector<LoggedLink> find_links(const Process& process, const Compile* compile) {
  std::vector<LoggedLink> links;
  const auto add = [&](const Record& record) {
    if (process.compile_of(record) != compile || record.type->kind != "link") return;
    LoggedLink& link = links.emplace_back();
    for (Field& field : process.reader->fields(record)) {
      if (field.name == "name")
        link.name = std::move(field.value);
      else if (field.name == "url")
        link.url = std::move(field.value);
    }
  };
  if (compile == nullptr) {
    std::ranges::for_each(process.records, add);
  } else {
    for (const uint32_t index : compile->records) add(process.records[index]);
  }
  return links;
}

std::vector<DumpedFile> find_dumped_files(const Process& process) {
  const auto is_dump = [](const Record& record) { return record.type->kind == "dump_file"; };
  std::vector<DumpedFile> files;
  if (std::ranges::none_of(process.records, is_dump)) return files;
  for (Artifact& artifact : list_artifacts(process)) {
    const std::string_view file = after(artifact.record->type->name, "dump_file_");
    if (is_dump(*artifact.record)) files.push_back({file, std::move(artifact)});
  }
  return files;
}

}  // namespace tlview
