#include "api/provenance.h"

#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview::api {
namespace {

InductorOutput describe_output(const tlview::InductorOutput& output) {
  const tlview::Artifact& generated = *output.code();
  return {.compile = to_ref(generated.compile()),
          .pass = output.pass,
          .language = output.cpp_code ? "cpp" : "python",
          .pre_grad = output.pre_grad ? output.pre_grad->name : "",
          .post_grad = output.post_grad ? output.post_grad->name : "",
          .code = generated.name};
}

std::vector<Kernel> describe_kernels(const tlview::Provenance& provenance) {
  const auto source = [&](uint32_t index) { return to_frame(provenance.sources[index]); };
  return map_each(provenance.kernels, [&](const tlview::Provenance::Kernel& kernel) {
    return Kernel{.name = kernel.name,
                  .handle = kernel.handle,
                  .calls = kernel.calls,
                  .definition = kernel.definition,
                  .ops = kernel.ops,
                  .nodes = kernel.nodes,
                  .sources = map_each(kernel.sources, source)};
  });
}

}  // namespace

Result<Provenance> answer(const ProvenanceRequest& request, const Context& context) {
  std::vector<tlview::InductorOutput> outputs;
  if (request.compile.empty()) {
    for (const Process* process : context.processes())
      append(outputs, find_inductor_outputs(list_artifacts(*process)));
  } else if (const Result<const Compile*> compile = context.compile(request.compile)) {
    outputs = find_inductor_outputs(list_artifacts(**compile));
  } else {
    return compile.error();
  }
  const auto list_output = [&](const tlview::InductorOutput& output) -> ListedOutput {
    if (!request.with_kernels) return {describe_output(output)};
    const tlview::Provenance traced = trace_provenance(output, context.analyses.paths());
    return {describe_output(output), traced.has_node_map, describe_kernels(traced), traced.notes};
  };
  Provenance found = {.outputs = request.paging.list(outputs, list_output),
                      .page = request.paging.page(outputs.size())};
  if (outputs.empty()) {
    found.notes.push_back(
        concat("Only Inductor generates kernels, and console output holds them only with "
               "`TORCH_LOGS=output_code`. ",
               kHowToRecordProvenance));
  }
  return found;
}

Result<TracedOutput> answer(const ProvenanceStrandsRequest& request, const Context& context) {
  TL_TRY(const tlview::Artifact artifact, context.artifact(request.code));
  const Compile* compile = artifact.compile();
  for (const tlview::InductorOutput& output : find_inductor_outputs(
           compile != nullptr ? list_artifacts(*compile) : list_artifacts(*artifact.process))) {
    if (output.code()->record != artifact.record) continue;
    const tlview::Provenance traced = trace_provenance(output, context.analyses.paths());
    return TracedOutput{.output = describe_output(output),
                        .has_node_map = traced.has_node_map,
                        .kernels = describe_kernels(traced),
                        .notes = traced.notes,
                        .sources = map_each(traced.sources, to_frame),
                        .strands = traced.strands};
  }
  return not_found(concat(code(artifact.name), " is not code that Inductor generated."));
}

}  // namespace tlview::api
