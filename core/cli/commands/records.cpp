#include "api/search/records.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/report.h"
#include "cli/row_stream.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

struct ListedRecords {
  TL_OBJECT(ListedRecords);
  TL_FIELD(std::vector<api::LogRecord>, records);
  TL_FIELD(Omitted<api::Page>, page);
};

std::string render_kinds(const api::RecordKinds& answer) {
  Table table("r");
  for (const auto& [kind, count] : answer.kinds) table.add({concat(count), kind});
  return table.render();
}

Result<Exit> run_records(const Arguments& arguments) {
  constexpr uint64_t kSliceBytes = uint64_t{32} << 20U;
  if (arguments.has("--kinds")) return report(arguments, api::RecordKindsRequest(), render_kinds);
  TL_TRY(OpenLog log, OpenLog::open(arguments.operands, arguments));
  api::RecordsRequest request = {.kind = join(arguments.values("--kind"), ","),
                                 .compile_id = join(arguments.values("--compile"), ","),
                                 .text = arguments.text("--search"),
                                 .data = true,
                                 .payloads = arguments.has("--payloads"),
                                 .scan = kSliceBytes,
                                 .paging = {.from = 0, .limit = UINT32_MAX}};
  RowStream<ListedRecords> rows(arguments.has("--json"), log.paging);
  while (request.paging.from && rows.wants_more()) {
    TL_TRY(const api::Records slice, log.ask(request));
    if (slice.page.total == 0)
      return Error{"This log has no records. tlview grep searches its text."};
    for (const api::LogRecord& record : slice.records)
      rows.add(record, [](const api::LogRecord& each) { return write_json(each) + '\n'; });
    TL_CHECK(rows.flush());
    request.paging.from = slice.page.next;
  }
  if (rows.found_none()) complain("No record matches. --kinds lists the kinds that this log has.");
  return log.conclude(rows.ending());
}

}  // namespace

Command records_command() {
  return {"records",
          "PATH...",
          "Write the raw records as JSON Lines, for jq, pandas or DuckDB",
          "tlview records trace/ --kinds\n"
          "tlview records trace/ --kind compilation_metrics | jq .data.guard_count\n"
          "tlview records trace/ --compile 0/1 --kind=-chromium_event --payloads > 0_1.jsonl",
          report_options<ListedRecords, api::RecordKinds>({
              {"--kind", "LIST", "Kinds of record or names of artifacts; -NAME leaves one out"},
              {"--compile", "LIST", "Compile ids, such as 0/1, or none"},
              {"--search", "TEXT", "Keep the records whose own line contains TEXT, in any case"},
              {"--payloads", "", "Include each record's payload"},
              {"--kinds", "", "Count the records of each kind instead"},
          }),
          run_records};
}

}  // namespace tlview::cli
