#include <map>

#include "api/common.h"
#include "api/queries.h"
#include "api/search/presentation.h"
#include "base/json_members.h"
#include "base/json_reader.h"
#include "base/text.h"
#include "console/filter.h"
#include "importers/torch_trace/reader.h"
#include "search/pattern.h"
#include "search/record_text.h"

namespace tlview {
namespace {

// Each record in such an entry has a kind of its own, which the index does not know.
bool is_run(const Record& record) { return record.type->kind == torch_trace::kTensorDescriptions; }

class RecordFilter {
 public:
  RecordFilter(const Request& request, search::Pattern text)
      : kinds_(console::Choice::parse(request.text("kind"))),
        ids_(console::Choice::parse(request.text("compile_id"))),
        text_(std::move(text)),
        has_text_(!request.text("text").empty()) {}

  // As far as the index tells.
  bool may_keep(const Process& process, const Record& record) const {
    const Compile* compile = process.compile_of(record);
    return (is_run(record) || keeps_kind(record.type->kind, record.type->name)) &&
           ids_.allows(compile != nullptr && compile->id ? compile->id.text() : "none");
  }
  bool must_read(const Record& record) const {
    return has_text_ || (is_run(record) && kinds_ != console::Choice());
  }
  bool keeps(const Record& record, const RawRecord& raw) {
    return (!is_run(record) || keeps_kind(raw.kind, record.type->name)) && text_.is_in(raw.text);
  }
  search::Pattern& text() { return text_; }

 private:
  // A record goes by two names, such as `artifact` and `recompile_reasons`.
  bool keeps_kind(std::string_view kind, std::string_view name) const {
    const auto is_among = [&](const std::vector<std::string>& list) {
      return std::ranges::count(list, kind) + std::ranges::count(list, name) != 0;
    };
    return (kinds_.only.empty() || is_among(kinds_.only)) && !is_among(kinds_.without);
  }

  console::Choice kinds_;
  console::Choice ids_;
  search::Pattern text_;
  bool has_text_;
};

// Walks the index once, and reads only the entries that the answer needs. A record's position is
// its number among all that are walked, whatever the filter.
class RecordPage {
 public:
  RecordPage(const Request& request, RecordFilter filter)
      : filter_(std::move(filter)),
        from_(request.count("from", 0)),
        limit_(request.count("limit", kDefaultLimit)),
        bytes_left_(request.count("scan", UINT64_MAX)),
        width_(request.count("width", 0)),
        only_positions_(request.flag("positions")),
        has_data_(request.flag("data")),
        has_payloads_(request.flag("payloads")) {
    if (const Json& at = member(request.parameters, "at"); at.is_array()) {
      picked_.emplace();
      for (const Json& each : at) {
        if (each.is_number_unsigned()) picked_->push_back(each.get<uint64_t>());
      }
    }
  }

  void add(const Process& process, const Record& record) {
    const uint64_t first = std::exchange(total_, total_ + record.count);
    if (total_ <= from_ || next_ || !is_picked(first, total_) || !filter_.may_keep(process, record))
      return;
    if (bytes_left_ == 0) {
      next_ = first;
      return;
    }
    if (only_positions_ && !filter_.must_read(record)) {
      for (uint64_t position = first; position < total_; ++position) {
        if (has_room_for(position)) rows_.push_back(position);
      }
      return;
    }
    bytes_left_ -= std::min<uint64_t>(bytes_left_, record.size + kCostOfRead);
    for (const RawRecord& raw : process.reader->raw(record)) {
      const uint64_t position = first + (is_run(record) ? raw.line - record.line : 0);
      if (!filter_.keeps(record, raw) || !has_room_for(position)) continue;
      rows_.push_back(only_positions_ ? Json(position) : describe(process, record, raw, position));
    }
  }

  Json take() {
    Json answer = {{"total", total_}, {"next", or_null(next_)}};
    answer[only_positions_ ? "positions" : "records"] = std::move(rows_);
    return answer;
  }

 private:
  static constexpr uint64_t kDefaultLimit = 100;
  static constexpr uint64_t kCostOfRead = 8192;  // in bytes, so that small records end a slice too

  bool is_picked(uint64_t first, uint64_t end) const {
    if (!picked_) return true;
    const auto next = std::ranges::lower_bound(*picked_, first);
    return next != picked_->end() && *next < end;
  }

  bool has_room_for(uint64_t position) {
    if (position < from_ || next_ || !is_picked(position, position + 1)) return false;
    if (rows_.size() == limit_) next_ = position;
    return !next_;
  }

  Json describe(const Process& process, const Record& record, const RawRecord& raw,
                uint64_t position) {
    const Compile* compile = process.compile_of(record);
    const auto parsed = search::RecordText::parse(process.input->format, raw.text);
    Json row = {{"position", position},
                {"file", process.input->name},
                {"line", raw.line},
                {"time", text_or_null(parsed.time)},
                {"rank", or_null(process.rank)},
                {"pid", process.pid},
                {"kind", raw.kind},
                {"name", is_run(record) ? raw.kind : record.type->name},
                {"compile_id", id_or_null(compile)},
                {"compile", compile != nullptr ? Json(compile->key()) : Json()},
                {"attempt", compile != nullptr ? Json(record.attempt) : Json()},
                {"artifact", text_or_null(names_.of(process, record))}};
    if (width_ != 0) {
      const bool shows_body = filter_.text().is_in(parsed.body);
      const std::string& shown = shows_body ? parsed.body : raw.text;
      row["parts"] = parts_of(shown, filter_.text().matches_in(shown), width_);
      return row;
    }
    row["text"] = raw.text;
    if (has_data_) row["data"] = parsed.is_json ? read_data(parsed.body) : Json(parsed.body);
    if (has_payloads_)
      row["payload"] = record.has_payload() ? Json(process.payload(record)) : Json();
    return row;
  }

  static Json read_data(const std::string& json) {
    Json data = Json::parse(json, nullptr, false);
    if (!data.is_discarded()) return data;
    // Python writes more than JSON allows, such as NaN.
    const JsonDocument mended(concat('[', json, ']'));
    data = Json::parse(mended.root().text(), nullptr, false);
    return data.is_array() && !data.empty() ? std::move(data[0]) : Json();
  }

  RecordFilter filter_;
  uint64_t from_;
  uint64_t limit_;
  uint64_t bytes_left_;
  uint64_t width_;
  bool only_positions_;
  bool has_data_;
  bool has_payloads_;
  std::optional<std::vector<uint64_t>> picked_;  // rising

  ArtifactNames names_;
  uint64_t total_ = 0;
  std::optional<uint64_t> next_;
  Json rows_ = Json::array();
};

}  // namespace

Result<Json> query_records(const Request& request) {
  Result<search::Pattern> text =
      search::Pattern::compile(request.text("text"), {.ignores_case = true});
  if (!text) return text.error();
  RecordPage page(request, RecordFilter(request, std::move(*text)));
  if (!request.text("compile").empty()) {
    const Result<const Compile*> compile = request.compile("compile");
    if (!compile) return compile.error();
    const Process& process = *(*compile)->process;
    for (const uint32_t index : (*compile)->records) page.add(process, process.records[index]);
    return page.take();
  }
  for (const Process* process : request.analyses.processes()) {
    for (const Record& record : process->records) page.add(*process, record);
  }
  return page.take();
}

Result<Json> query_record_kinds(const Request& request) {
  std::map<std::string_view, uint64_t> counts;
  for (const Process* process : request.analyses.processes()) {
    for (const Record& record : process->records) counts[record.type->name] += record.count;
  }
  return Json{{"kinds", to_array(counts, [](const auto& entry) {
                 return Json{{"kind", entry.first}, {"count", entry.second}};
               })}};
}

}  // namespace tlview
