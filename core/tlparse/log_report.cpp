#include <algorithm>
#include <chrono>

#include "base/json_reader.h"
#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"
#include "tlparse/pages/pages.h"
#include "tlparse/reports.h"
#include "tlparse/sorted_json.h"

namespace tlview::tlparse {
namespace {

// The table is an array, so a number costs its size.
constexpr int64_t kMaxStringNumber = 1'000'000;

int this_year() {
  using std::chrono::days;
  const auto today = std::chrono::floor<days>(std::chrono::system_clock::now());
  return static_cast<int>(std::chrono::year_month_day(today).year());
}

std::string string_table(const Context& context, const Processes& processes) {
  std::vector<std::string> table = {"null"};
  for (const Process* process : processes) {
    for (const Record& record : process->own_records()) {
      if (record.type->kind != "str") continue;
      for (const RawRecord& raw : process->reader->raw(record)) {
        const auto line = torch_trace::RecordLine::parse(raw.text);
        const JsonDocument document(line ? line->json : "");
        const std::vector<JsonValue> definition = document.root()["str"].items();
        const int64_t number = definition.size() == 2 ? definition[1].integer().value_or(-1) : -1;
        if (number < 0 || number > kMaxStringNumber) {
          context.remarks.damage.push_back(concat(
              process->input->name, ':', raw.line, ": raw.jsonl lacks this string, since its ",
              "number is not from 0 to ", format_count(kMaxStringNumber), "."));
          continue;
        }
        table.resize(std::max(table.size(), static_cast<size_t>(number) + 1), "null");
        table[number] = encode_string(definition[0].string());
      }
    }
  }
  return concat('[', join(table, ","), ']');
}

// A record with what its line's prefix said, which has no year. `payload_path` may be empty.
std::string raw_line(const Visited& visited, std::string_view payload_path, int year) {
  const torch_trace::RecordLine& line = visited.line;
  const std::string timestamp =
      encode_string(concat(year, '-', line.time.substr(0, 2), '-', line.time.substr(2, 2), 'T',
                           line.time.substr(5), 'Z'));
  const std::string thread = concat(line.pid);
  // tlparse keeps the space before the path, and scripts may have come to expect it.
  const std::string pathname = encode_string(concat(' ', before_last(line.emitter, ":")));
  const std::string lineno =
      concat(parse_integer<uint64_t>(after_last(line.emitter, ":")).value_or(0));
  const std::string payload = encode_string(payload_path);

  std::vector<JsonMember> members = {
      {"timestamp", timestamp}, {"thread", thread}, {"pathname", pathname}, {"lineno", lineno}};
  if (!payload_path.empty()) members.push_back({"payload_filename", payload});
  append(members, visited.members);
  return json_line(members);
}

}  // namespace

Contents write_log_report(const Context& context, const Processes& processes,
                          const std::function<void(std::vector<JsonMember>&)>& on_event) {
  Folder& folder = context.folder;
  Contents contents;
  Processes shown;
  const int year = this_year();
  const std::unique_ptr<ChunkSink> records = folder.open("raw.jsonl");
  records->feed(json_line({{"string_table", string_table(context, processes)}}));
  ArrayFile events(folder, "chromium_events.json");
  std::vector<JsonMember> event;
  const std::unique_ptr<ChunkSink> copy = folder.open("raw.log");

  walk_records(context, processes, copy.get(), [&](const Visited& visited) {
    if (visited.is_of_other_rank) {
      records->feed(raw_line(visited, "", year));
      return;
    }
    if (std::find(shown.rbegin(), shown.rend(), &visited.process) == shown.rend()) {
      shown.push_back(&visited.process);
    }
    contents.section_of(visited);
    if (!visited.record.type->is_event) {
      records->feed(raw_line(visited, write_record(visited, contents), year));
    } else if (skim_object(visited.payload, event)) {
      events.add(event);
      if (on_event) on_event(event);
    }
  });
  copy->finish();
  records->finish();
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
