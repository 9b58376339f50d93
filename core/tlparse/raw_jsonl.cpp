#include "tlparse/raw_jsonl.h"

#include <chrono>

#include "base/json_reader.h"
#include "base/text.h"
#include "base/wording.h"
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
  return concat(R"({"string_table":[)", join(table, ","), "]}");
}

}  // namespace

RawJsonl::RawJsonl(const Context& context, const Processes& processes, Folder& folder)
    : file_(folder.open("raw.jsonl")), year_(this_year()) {
  SortedJson(line_, SortedJson::kCompact).add(string_table(context, processes));
  file_->feed(line_ + '\n');
}

void RawJsonl::add(const Visited& visited, std::string_view payload_path) {
  const torch_trace::RecordLine& line = visited.line;
  const std::string timestamp =
      encode_string(concat(year_, '-', line.time.substr(0, 2), '-', line.time.substr(2, 2), 'T',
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
  members.insert(members.end(), visited.members.begin(), visited.members.end());
  line_.clear();
  SortedJson(line_, SortedJson::kCompact).add_object(members);
  line_ += '\n';
  file_->feed(line_);
}

}  // namespace tlview::tlparse
