#include "report/trace_events.h"

#include "base/json_reader.h"
#include "base/json_skim.h"
#include "base/text.h"

namespace tlview {
namespace {

// As standard JSON, and without a cache key's components: they are most of a log, and artifacts
// too.
std::string export_arguments(std::string_view json) {
  std::vector<JsonMember> members;
  skim_object(json, members);
  std::vector<std::string> kept;
  for (const auto& [key, value] : members) {
    if (key == "components") continue;
    const bool may_be_nonstandard = contains(value, "NaN") || contains(value, "Infinity");
    std::string standard(value);
    if (may_be_nonstandard && !value.starts_with('"')) {
      const JsonDocument parsed(value);
      standard = parsed.root() ? parsed.root().text() : "null";
    }
    kept.push_back(concat('"', key, "\":", standard));
  }
  return concat('{', join(kept, ","), '}');
}

}  // namespace

std::string export_trace_events(const Processes& processes) {
  std::string json = "{\"traceEvents\":[";
  std::vector<JsonMember> members;
  size_t track = 0;
  for (const Process* process : processes) {
    // PyTorch gives every event pid 0.
    json += concat(track == 0 ? "" : ",", "\n", R"({"ph":"M","name":"process_name","pid":)", track,
                   R"(,"args":{"name":")", process->label, "\"}}");
    for (const Record& record : process->records) {
      if (!record.type->is_event) continue;
      const std::string event = process->payload(record);
      if (!skim_object(event, members)) continue;
      json += concat(",\n{\"pid\":", track);
      for (const auto& [key, value] : members) {
        if (key != "pid")
          json += concat(",\"", key,
                         "\":", key == "args" ? export_arguments(value) : std::string(value));
      }
      json += '}';
    }
    ++track;
  }
  return json + "\n]}\n";
}

}  // namespace tlview
