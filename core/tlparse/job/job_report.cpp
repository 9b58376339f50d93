#include "tlparse/job/job_report.h"

#include "base/text.h"
#include "tlparse/export_report.h"
#include "tlparse/job/data_files.h"
#include "tlparse/job/job_page.h"
#include "tlparse/log_report.h"
#include "tlparse/sorted_json.h"

namespace tlview::tlparse {

void write_job_report(const Context& context, const std::map<uint32_t, Processes>& ranks,
                      Folder& folder) {
  JobFacts job;
  ArrayFile events(folder, "chromium_events.json");
  for (const auto& [rank, processes] : ranks) {
    const std::string number = concat(rank);
    Subfolder own(folder, "rank_" + number);
    if (context.options.export_issues) {
      write_export_report(context, processes, own);
      job.push_back({rank});
      continue;
    }
    const Contents contents =
        write_log_report(context, processes, own, [&](std::vector<JsonMember>& event) {
          event.push_back({"pid", number});
          events.add(event);
        });
    job.push_back(RankFacts::of(rank, processes, contents));
    own.write("collectives_parity.json", parity_json(job.back()));
  }
  events.finish();
  write_job_data(job, folder);
  folder.write("index.html", job_page(context.options, Job{ranks}, job, !events.empty()));
}

}  // namespace tlview::tlparse
