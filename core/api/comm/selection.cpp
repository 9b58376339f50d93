#include "api/comm/selection.h"

#include "base/text.h"
#include "base/wording.h"

namespace tlview::api {

Result<const Dump*> selected_dump(const Context& context) {
  const Dumps& dumps = context.analyses.get<find_dumps>();
  if (!dumps.empty()) return dumps.front();
  return not_logged(
      "This is not a CommDebugMode dump. Make one with `mode.generate_json_dump()`, after running "
      "a step under `with CommDebugMode() as mode:`.");
}

Result<SelectedModule> selected_module(const Context& context, std::string_view fqn) {
  TL_TRY(const Dump* dump, selected_dump(context));
  const uint32_t index = fqn.empty() ? 0 : dump->find(fqn);
  if (index != kNoIndex) return SelectedModule{*dump, index};
  return not_found(concat("This dump has no module called ", code(fqn), "."));
}

CollectiveCounts to_counts(const Collectives& counts) { return {counts.begin(), counts.end()}; }

PassCounts describe_counts(const Dump& dump, const tlview::PassCounts& counts) {
  return {.forward = to_counts(counts[ModulePass::kForward]),
          .backward = to_counts(counts[ModulePass::kBackward]),
          .checkpointing =
              only_if(dump.noise_level >= 2, to_counts(counts[ModulePass::kCheckpointing])),
          .total = counts.total()};
}

Module describe_module(const Dump& dump, uint32_t index) {
  const std::vector<tlview::Module>& modules = dump.tree.modules;
  const tlview::Module& module = modules[index];
  Module described = {.fqn = module.fqn,
                      .all = describe_counts(dump, dump.counts[index].all),
                      .own = describe_counts(dump, dump.counts[index].own),
                      .name = local_name(dump.tree, index),
                      .type = type_name(module),
                      .depth = module.depth};
  if (module.parent != kNoIndex) described.parent = modules[module.parent].fqn;
  if (const Layers::Fold* fold = dump.layers.fold_of(index))
    described.fold = {fold->title, modules[fold->members.front()].fqn, fold->members.size()};
  if (dump.layers.oddities().contains(index)) described.odd = dump.layers.oddities().at(index);
  return described;
}

}  // namespace tlview::api
