#include "analysis/provenance/provenance.h"

#include "api/common.h"
#include "api/queries.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview {
namespace {

Json name_of_artifact(const std::optional<Artifact>& artifact) {
  return artifact ? Json(artifact->name) : Json();
}

Json describe_output(const InductorOutput& output) {
  const Artifact& code = *output.code();
  return {{"compile", to_json(code.process->compile_of(*code.record))},
          {"pass", text_or_null(output.pass)},
          {"language", output.cpp_code ? "cpp" : "python"},
          {"pre_grad", name_of_artifact(output.pre_grad)},
          {"post_grad", name_of_artifact(output.post_grad)},
          {"code", code.name}};
}

Json describe_kernel(const Provenance::Kernel& kernel, const Provenance& provenance) {
  const auto source = [&](uint32_t index) { return to_json(provenance.sources[index]); };
  return {{"name", kernel.name},
          {"handle", or_null(kernel.handle)},
          {"calls", kernel.calls},
          {"definition", or_null(kernel.definition)},
          {"ops", kernel.ops},
          {"nodes", kernel.nodes},
          {"sources", to_array(kernel.sources, source)}};
}

Json describe_strand(const Provenance::Strand& strand) {
  return {{"source", strand.sources},
          {"pre_grad", strand.pre_grad},
          {"post_grad", strand.post_grad},
          {"code", strand.code}};
}

Json describe_traced(const InductorOutput& output, const Provenance& provenance) {
  Json json = describe_output(output);
  json["has_node_map"] = provenance.has_node_map;
  json["kernels"] = to_array(provenance.kernels, [&](const Provenance::Kernel& kernel) {
    return describe_kernel(kernel, provenance);
  });
  json["notes"] = provenance.notes;
  return json;
}

Result<std::vector<InductorOutput>> select_outputs(const Request& request) {
  if (!request.text("compile").empty()) {
    const Result<const Compile*> compile = request.compile("compile");
    if (!compile) return compile.error();
    return find_inductor_outputs(list_artifacts(**compile));
  }
  std::vector<InductorOutput> outputs;
  for (const Process* process : request.analyses.processes()) {
    for (InductorOutput& output : find_inductor_outputs(list_artifacts(*process)))
      outputs.push_back(std::move(output));
  }
  return outputs;
}

}  // namespace

Result<Json> query_provenance(const Request& request) {
  const Result<std::vector<InductorOutput>> outputs = select_outputs(request);
  if (!outputs) return outputs.error();
  Json described = to_array(*outputs, [&](const InductorOutput& output) {
    return request.flag("with_kernels")
               ? describe_traced(output, trace_provenance(output, request.analyses.paths()))
               : describe_output(output);
  });
  Json notes = Json::array();
  if (outputs->empty()) {
    notes.push_back(
        concat("Only Inductor generates kernels, and console output holds them only "
               "with `TORCH_LOGS=output_code`. ",
               how_to_record_provenance()));
  }
  return Json{{"outputs", std::move(described)}, {"notes", std::move(notes)}};
}

Result<Json> query_provenance_strands(const Request& request) {
  const Result<Artifact> artifact =
      find_artifact(request.analyses.processes(), request.text("code"));
  if (!artifact) return artifact.error();
  const Compile* compile = artifact->process->compile_of(*artifact->record);
  for (const InductorOutput& output : find_inductor_outputs(
           compile != nullptr ? list_artifacts(*compile) : list_artifacts(*artifact->process))) {
    if (output.code()->record != artifact->record) continue;
    const Provenance provenance = trace_provenance(output, request.analyses.paths());
    Json json = describe_traced(output, provenance);
    json["sources"] = to_array(provenance.sources);
    json["strands"] = to_array(provenance.strands, describe_strand);
    return json;
  }
  return Error{concat(code(artifact->name), " is not code that Inductor generated.")};
}

}  // namespace tlview
