#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_kinds(const Json& answer) {
  Table table("r");
  for (const Json& kind : answer["kinds"])
    table.add({text_of(kind["count"]), text_of(kind["kind"])});
  return table.render();
}

Result<Exit> run_records(const Arguments& arguments) {
  constexpr uint64_t kSliceBytes = uint64_t{32} << 20U;
  if (arguments.has("--kinds")) return report(arguments, {{"query", "record_kinds"}}, render_kinds);
  Result<OpenLog> log = OpenLog::open(arguments.operands, arguments);
  if (!log) return log.error();

  Json request = {{"query", "records"},
                  {"kind", join(arguments.values("--kind"), ",")},
                  {"compile_id", join(arguments.values("--compile"), ",")},
                  {"text", arguments.value("--search").value_or("")},
                  {"data", true},
                  {"payloads", arguments.has("--payloads")},
                  {"scan", kSliceBytes},
                  {"limit", UINT32_MAX}};
  const bool as_json = arguments.has("--json");
  bool has_rows = false;
  do {
    const Result<Json> slice = log->query(request);
    if (!slice) return slice.error();
    if ((*slice)["total"] == 0)
      return Error{"This log has no records. tlview grep searches its text."};
    std::string text;
    for (const Json& record : (*slice)["records"]) {
      if (as_json) text += has_rows ? ",\n" : "{\"schema\": 1, \"records\": [\n";
      text += concat(to_text(record), as_json ? "" : "\n");
      has_rows = true;
    }
    if (const Status written = write_out(text); !written) return written.error();
    request["from"] = (*slice)["next"];
  } while (!request["from"].is_null());

  if (as_json) return log->conclude(has_rows ? "\n]}\n" : "{\"schema\": 1, \"records\": []}\n");
  if (!has_rows) complain("No record matches. --kinds lists the kinds that this log has.");
  return log->conclude("");
}

}  // namespace

Command records_command() {
  return {"records",
          "PATH...",
          "Write the raw records as JSON Lines, for jq, pandas or DuckDB",
          "tlview records trace/ --kinds\n"
          "tlview records trace/ --kind compilation_metrics | jq .data.guard_count\n"
          "tlview records trace/ --compile 0/1 --kind=-chromium_event --payloads > 0_1.jsonl",
          report_options({
              {"--kind", "LIST", "Kinds of record or names of artifacts; -NAME leaves one out"},
              {"--compile", "LIST", "Compile ids, such as 0/1, or none"},
              {"--search", "TEXT", "Keep the records whose own line contains TEXT, in any case"},
              {"--payloads", "", "Include each record's payload"},
              {"--kinds", "", "Count the records of each kind instead"},
          }),
          run_records};
}

}  // namespace tlview::cli
