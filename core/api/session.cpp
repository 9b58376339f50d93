#include "api/session.h"

#include <array>

#include "api/common.h"
#include "api/queries.h"
#include "base/json_members.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview {
namespace {

constexpr int kSchema = 1;

template <typename Answer>
struct Handler {
  std::string_view name;
  Result<Answer> (*answer)(const Request&);
};

constexpr auto kQueries = std::to_array<Handler<Json>>({
    {"summary", query_summary},
    {"problems", query_problems},
    {"contents", query_contents},
    {"compiles", query_compiles},
    {"compile", query_compile},
    {"breaks", query_breaks},
    {"compiler_stack", query_compiler_stack},
    {"recompiles", query_recompiles},
    {"guard_counts", query_guard_counts},
    {"guards", query_guards},
    {"failures", query_failures},
    {"time", query_time},
    {"timeline", query_timeline},
    {"cache", query_cache},
    {"ranks", query_ranks},
    {"diff", query_diff},
    {"compile_diff", query_compile_diff},
    {"artifact_diff", query_artifact_diff},
    {"check", query_check},
    {"shapes", query_shapes},
    {"export", query_export},
    {"pieces", query_pieces},
    {"source_files", query_source_files},
    {"source", query_source},
    {"environment", query_environment},
    {"provenance", query_provenance},
    {"provenance_strands", query_provenance_strands},
    {"fx_graph", query_fx_graph},
    {"comm", query_comm},
    {"comm_outline", query_comm_outline},
    {"comm_icicle", query_comm_icicle},
    {"comm_module", query_comm_module},
    {"comm_operations", query_comm_operations},
    {"comm_layout", query_comm_layout},
    {"comm_comparison", query_comm_comparison},
    {"ops", query_ops},
    {"op_stacks", query_op_stacks},
    {"op_flame", query_op_flame},
    {"graphs", query_graphs},
    {"metrics", query_metrics},
    {"privacy", query_privacy},
    {"redact", query_redact},
    {"artifacts", query_artifacts},
    {"artifact", query_artifact},
    {"search", query_search},
    {"records", query_records},
    {"record_kinds", query_record_kinds},
    {"lines", query_lines},
});

constexpr auto kContents = std::to_array<Handler<std::string>>({
    {"", read_payload},
    {"baseline", read_new_baseline},
    {"comm_csv", read_comm_csv},
    {"digest", read_digest},
    {"folded_stacks", read_folded_stacks},
    {"markdown", read_markdown},
    {"file_text", read_file_text},
    {"lines", read_lines},
    {"trace_events", read_trace_events},
});

// Most queries have the name of the view that shows them.
std::string view_of(const std::string& query) { return query == "guard_counts" ? "guards" : query; }

template <typename Answer, size_t Count>
Result<Answer> dispatch(const std::array<Handler<Answer>, Count>& handlers,
                        const Request& request) {
  const std::string name = request.text("query");
  for (const Handler<Answer>& handler : handlers) {
    if (handler.name != name) continue;
    if (const Status can = check_digests_can_answer(request); !can) return can.error();
    return handler.answer(request);
  }
  return Error{concat("There is no query called ", code(name), ".")};
}

}  // namespace

Json with_schema(Json answer) {
  Json versioned = {{"schema", kSchema}};
  for (auto& [key, value] : answer.get_ref<Json::object_t&>()) versioned[key] = std::move(value);
  return versioned;
}

Result<Analyses*> Session::select(const Json& request) {
  if (!request.is_object()) return Error{"A request must be a JSON object."};
  const Json label = request.value("process", Json());
  const Json rank = request.value("rank", Json());
  Processes selected;
  std::vector<std::string> labels;
  for (const auto& process : log_->processes) {
    labels.push_back(process->label);
    // A process that never joined a group is its own rank 0.
    if ((label.is_null() || label == process->label) &&
        (rank.is_null() || rank == process->rank.value_or(0))) {
      selected.push_back(process.get());
    }
  }
  if (selected.empty()) {
    return Error{concat("This log has no ", rank.is_null() ? "process " : "rank ",
                        to_text(rank.is_null() ? label : rank), ". It has ", list_of(labels, 8),
                        ".")};
  }
  return &analyses_.try_emplace(selected, *log_, selected).first->second;
}

Result<Analyses*> Session::select_other(const Json& request) {
  const Json& base = member(request, "base");
  if (member(request, "against") != true) return base.is_null() ? nullptr : select(base);
  if (!other_) return Error{"There is no other log to compare with."};
  return other_->select(base.is_null() ? Json::object() : base);
}

std::optional<Error> Session::take_read_error() {
  std::optional<Error> error = other_ ? other_->take_read_error() : std::nullopt;
  for (const Input& input : log_->inputs) {
    if (input.read_error) error = std::exchange(input.read_error, std::nullopt);
  }
  if (error) analyses_.clear();  // they may rest on what could not be read
  return error;
}

Result<Json> Session::query(const Json& request, ChunkSink* output) {
  const Result<Analyses*> analyses = select(request);
  if (!analyses) return analyses.error();
  const Result<Analyses*> other = select_other(request);
  if (!other) return other.error();
  Analyses* now = *analyses;
  Analyses* was = *other;
  if (was != nullptr && member(request, "swap") == true) std::swap(was, now);
  Result<Json> answer = dispatch(kQueries, {request, *now, was, output});
  if (std::optional<Error> error = take_read_error()) return *error;
  if (!answer) return answer;
  if (const std::optional<Gap> gap = gap_in(**analyses, view_of(text_member(request, "query")))) {
    (*answer)["not_logged"] = to_json(*gap);
  }
  return with_schema(std::move(*answer));
}

Result<std::string> Session::content(const Json& request) {
  const Result<Analyses*> analyses = select(request);
  if (!analyses) return analyses.error();
  Result<std::string> answer = dispatch(kContents, {request, **analyses});
  if (std::optional<Error> error = take_read_error()) return *error;
  return answer;
}

}  // namespace tlview
