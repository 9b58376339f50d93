#include <map>

#include "base/md5.h"
#include "query/common.h"
#include "query/pieces/pieces.h"
#include "query/queries.h"

namespace tlview {
namespace {

// Collects one page of records, reading only the index entries that the page touches.
class RecordPage {
 public:
  RecordPage(uint64_t from, uint64_t limit) : from_(from), limit_(limit) {}

  template <typename Records, typename Subject>
  void add(const Process& process, const Records& records, const Subject& subject) {
    std::optional<std::map<const Record*, std::string>> names;
    for (const Record* record : records) {
      const uint64_t first = std::exchange(total_, total_ + record->count);
      if (total_ <= from_ || rows_.size() == limit_) continue;
      if (!names) {
        names.emplace();
        for (Artifact& each : list_artifacts(subject)) (*names)[each.record] = std::move(each.name);
      }
      add_rows(process, *record, first, (*names)[record]);
    }
  }

  Json take() { return {{"total", total_}, {"records", std::move(rows_)}}; }

 private:
  void add_rows(const Process& process, const Record& record, uint64_t position,
                std::string_view artifact) {
    const Compile* compile = process.compile_of(record);
    for (const RawRecord& raw : process.reader->raw(record)) {
      if (position++ < from_ || rows_.size() == limit_) continue;
      rows_.push_back({{"file", process.input->name},
                       {"line", raw.line},
                       {"kind", raw.kind},
                       {"compile_id", id_or_null(compile)},
                       {"text", raw.text},
                       {"artifact", text_or_null(artifact)}});
    }
  }

  uint64_t from_;
  uint64_t limit_;
  uint64_t total_ = 0;
  Json rows_ = Json::array();
};

}  // namespace

Result<Json> query_artifacts(const Request& request) {
  const PieceIndex pieces(request.analyses.processes());
  Json artifacts = Json::array();
  for (const Process* process : request.analyses.processes()) {
    for (const Artifact& artifact : list_artifacts(*process))
      artifacts.push_back(pieces.describe(artifact));
  }
  return Json{{"artifacts", std::move(artifacts)}};
}

Result<Json> query_artifact(const Request& request) {
  const Result<Artifact> artifact =
      find_artifact(request.analyses.processes(), request.text("name"));
  if (!artifact) return artifact.error();
  const Payload payload = artifact->process->reader->payload(*artifact->record);
  Json described = PieceIndex({artifact->process}).describe(*artifact);
  described["checksum"] = "none";
  if (!payload.checksum.empty()) {
    described["checksum"] = payload.checksum == md5_hex(payload.text) ? "ok" : "wrong";
  }
  if (request.flag("with_payload") && request.output != nullptr) request.output->feed(payload.text);
  return described;
}

Result<std::string> read_payload(const Request& request) {
  const Result<Artifact> artifact =
      find_artifact(request.analyses.processes(), request.text("name"));
  if (!artifact) return artifact.error();
  return artifact->process->payload(*artifact->record);
}

Result<Json> query_records(const Request& request) {
  constexpr uint64_t kDefaultLimit = 100;
  RecordPage page(request.count("from", 0), request.count("limit", kDefaultLimit));
  std::vector<const Record*> records;
  if (!request.text("compile").empty()) {
    const Result<const Compile*> compile = request.compile("compile");
    if (!compile) return compile.error();
    const Process& process = *(*compile)->process;
    for (const uint32_t index : (*compile)->records) records.push_back(&process.records[index]);
    page.add(process, records, **compile);
    return page.take();
  }
  for (const Process* process : request.analyses.processes()) {
    records.clear();
    for (const Record& record : process->records) records.push_back(&record);
    page.add(*process, records, *process);
  }
  return page.take();
}

}  // namespace tlview
