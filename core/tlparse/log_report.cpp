#include "tlparse/log_report.h"

#include <algorithm>

#include "base/text.h"
#include "tlparse/pages/pages.h"
#include "tlparse/raw_jsonl.h"
#include "tlparse/record_files.h"
#include "tlparse/sorted_json.h"

namespace tlview::tlparse {

Contents write_log_report(const Context& context, const Processes& processes, Folder& folder,
                          const std::function<void(std::vector<JsonMember>&)>& on_event) {
  Contents contents;
  Processes shown;
  RawJsonl records(context, processes, folder);
  ArrayFile events(folder, "chromium_events.json");
  std::vector<JsonMember> event;
  const std::unique_ptr<ChunkSink> copy = folder.open("raw.log");

  walk_records(context, processes, copy.get(), [&](const Visited& visited) {
    if (visited.is_of_other_rank) return records.add(visited, "");
    if (std::find(shown.rbegin(), shown.rend(), &visited.process) == shown.rend()) {
      shown.push_back(&visited.process);
    }
    contents.section_of(visited);
    if (!visited.record.type->is_event) {
      records.add(visited, write_record(context, visited, contents, folder));
    } else if (skim_object(visited.payload, event)) {
      events.add(event);
      if (on_event) on_event(event);
    }
  });
  copy->finish();
  records.finish();
  events.finish();
  if (events.empty()) folder.write("chromium_events.json", "[]");
  folder.write("compile_directory.json", contents.to_json());

  Analyses analyses(context.log, shown.empty() ? processes : shown);
  const FailuresPage failures = failures_page(analyses, contents);
  folder.write("failures_and_restarts.html", failures.html);
  folder.write("index.html",
               index_page(context.options, analyses, contents, failures.rows, !events.empty()));
  for (const Section& section : contents.sections()) {
    if (context.options.provenance)
      folder.write(provenance_path(section), provenance_page(section));
  }
  return contents;
}

}  // namespace tlview::tlparse
