#include "analysis/provenance/outputs.h"

#include <array>
#include <map>

#include "base/text.h"
#include "store/record_kinds.h"

namespace tlview {
namespace {

using Slot = std::optional<Artifact> InductorOutput::*;

constexpr auto kSlots = std::to_array<std::pair<std::string_view, Slot>>({
    {"after_post_grad_graph", &InductorOutput::post_grad},
    {kinds::kOutputCode, &InductorOutput::python_code},
    {"inductor_aot_wrapper_code", &InductorOutput::cpp_code},
    {"inductor_provenance_tracking_node_mappings", &InductorOutput::node_map},
    {"inductor_provenance_tracking_kernel_stack_traces", &InductorOutput::stack_traces},
});

bool is_pre_grad(std::string_view name) {
  return name == kinds::kOutputGraph || name == "before_pre_grad_graph";
}

// "0_forward", from the comment that generated code begins with. The rest may be megabytes.
std::string aot_id_of(const Artifact& code) {
  constexpr uint32_t kHeadBytes = 2048;
  const Record& record = *code.record;
  const std::string head =
      code.process->part_with(record).input->read(record.offset, std::min(record.size, kHeadBytes));
  return std::string(before(after(head, "# AOT ID: ['"), "'"));
}

// A backward graph is compiled late, when the latest pre-grad graph may be that of another piece.
void pair_passes(std::vector<InductorOutput>& outputs) {
  std::map<std::pair<uint32_t, std::string>, const InductorOutput*> forwards;
  for (InductorOutput& output : outputs) {
    if (!output.python_code) continue;
    const std::string id = aot_id_of(*output.python_code);
    output.pass = after(id, "_");
    const InductorOutput*& forward =
        forwards[{output.python_code->record->compile, std::string(before(id, "_"))}];
    if (output.pass == "forward") forward = &output;
    if (output.pass == "backward" && forward != nullptr) output.pre_grad = forward->pre_grad;
  }
}

}  // namespace

ProvenanceTexts InductorOutput::read() const {
  const auto text = [](const auto& artifact) { return artifact ? artifact->text() : ""; };
  return {text(pre_grad), text(post_grad), text(python_code),
          text(cpp_code), text(node_map),  text(stack_traces)};
}

std::vector<InductorOutput> find_inductor_outputs(const std::vector<Artifact>& artifacts) {
  struct Progress {
    std::optional<Artifact> pre_grad;
    std::optional<size_t> output;
  };
  std::map<uint32_t, Progress> by_compile;
  std::vector<InductorOutput> outputs;
  for (const Artifact& artifact : artifacts) {
    const std::string_view name = current_name(artifact.record->type->name);
    Progress& progress = by_compile[artifact.record->compile];
    if (is_pre_grad(name)) progress = {artifact, std::nullopt};
    for (const auto& [slot_name, slot] : kSlots) {
      if (name != slot_name) continue;
      if (!progress.output || slot == &InductorOutput::post_grad ||
          outputs[*progress.output].*slot) {
        progress.output = outputs.size();
        outputs.push_back({.pre_grad = progress.pre_grad});
      }
      outputs[*progress.output].*slot = artifact;
    }
  }
  std::erase_if(outputs, [](const InductorOutput& output) { return !output.code(); });
  pair_passes(outputs);
  return outputs;
}

}  // namespace tlview
