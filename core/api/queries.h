#pragma once

#include "api/request.h"

// Each of these words one analysis as JSON. Fields may be added, and never removed or changed.
namespace tlview {

Result<Json> query_summary(const Request& request);
Result<Json> query_problems(const Request& request);
Result<Json> query_contents(const Request& request);
Result<std::string> read_markdown(const Request& request);
Result<std::string> read_file_text(const Request& request);

Result<Json> query_compiles(const Request& request);
Result<Json> query_compile(const Request& request);

Result<Json> query_breaks(const Request& request);
Result<Json> query_compiler_stack(const Request& request);

Result<Json> query_recompiles(const Request& request);
Result<Json> query_guard_counts(const Request& request);
Result<Json> query_guards(const Request& request);
Result<Json> query_failures(const Request& request);
Result<Json> query_time(const Request& request);
Result<Json> query_timeline(const Request& request);
Result<Json> query_cache(const Request& request);
Result<Json> query_ranks(const Request& request);
Result<Json> query_shapes(const Request& request);
Result<Json> query_export(const Request& request);
Result<Json> query_pieces(const Request& request);
Result<Json> query_source_files(const Request& request);
Result<Json> query_source(const Request& request);
Result<Json> query_environment(const Request& request);
Result<std::string> read_trace_events(const Request& request);

Result<Json> query_provenance(const Request& request);
Result<Json> query_provenance_strands(const Request& request);
Result<Json> query_fx_graph(const Request& request);

Result<Json> query_diff(const Request& request);
Result<Json> query_compile_diff(const Request& request);
Result<Json> query_artifact_diff(const Request& request);
Result<Json> query_check(const Request& request);
Result<std::string> read_new_baseline(const Request& request);

Result<Json> query_lines(const Request& request);
Result<std::string> read_lines(const Request& request);

Result<Json> query_comm(const Request& request);
Result<Json> query_comm_outline(const Request& request);
Result<Json> query_comm_icicle(const Request& request);
Result<Json> query_comm_module(const Request& request);
Result<Json> query_comm_operations(const Request& request);
Result<Json> query_comm_layout(const Request& request);
Result<Json> query_comm_comparison(const Request& request);
Result<std::string> read_comm_csv(const Request& request);

Result<Json> query_ops(const Request& request);
Result<Json> query_op_stacks(const Request& request);
Result<Json> query_op_flame(const Request& request);
Result<Json> query_graphs(const Request& request);
Result<Json> query_metrics(const Request& request);
Result<std::string> read_folded_stacks(const Request& request);

Result<std::string> read_digest(const Request& request);
// Fails, rather than let a query find nothing where a digest has left everything out.
Status check_digests_can_answer(const Request& request);

Result<Json> query_privacy(const Request& request);
Result<Json> query_redact(const Request& request);

Result<Json> query_artifacts(const Request& request);
Result<Json> query_artifact(const Request& request);
Result<std::string> read_payload(const Request& request);

Result<Json> query_search(const Request& request);
Result<Json> query_records(const Request& request);
Result<Json> query_record_kinds(const Request& request);

}  // namespace tlview
