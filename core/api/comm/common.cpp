#include "api/comm/common.h"

#include "analysis/comm/dump.h"
#include "analysis/comm/operations.h"
#include "api/common.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview {

Result<const Dump*> selected_dump(const Request& request) {
  const Dumps& dumps = request.analyses.get<find_dumps>();
  if (!dumps.empty()) return dumps.front();
  if (request.analyses.processes().front()->input->format == "torch_logs") {
    return Error{
        "This is read as console output. If a table is in it, take that out with `tlview lines LOG "
        "--component output --bare`."};
  }
  return Error{
      "This is not a CommDebugMode dump. Make one with `mode.generate_json_dump()`, after running "
      "a step under `with CommDebugMode() as mode:`."};
}

Result<SelectedModule> selected_module(const Request& request, const char* parameter) {
  const Result<const Dump*> dump = selected_dump(request);
  if (!dump) return dump.error();
  const std::string fqn = request.text(parameter);
  const uint32_t index = fqn.empty() ? 0 : (*dump)->find(fqn);
  if (index != kNoIndex) return SelectedModule{**dump, index};
  return Error{concat("This dump has no module called ", code(fqn), ".")};
}

std::optional<ModulePass> selected_pass(const Request& request) {
  for (const ModulePass pass : kModulePasses) {
    if (name_of(pass) == request.text("pass")) return pass;
  }
  return std::nullopt;
}

Json to_json(const Collectives& counts) {
  Json json = Json::object();
  for (const auto& [name, count] : counts) json[std::string(name)] = count;
  return json;
}

Json describe_counts(const Dump& dump, const PassCounts& counts) {
  return {{"forward", to_json(counts[ModulePass::kForward])},
          {"backward", to_json(counts[ModulePass::kBackward])},
          {"checkpointing",
           dump.noise_level >= 2 ? to_json(counts[ModulePass::kCheckpointing]) : Json()},
          {"total", counts.total()}};
}

Json describe_module(const Dump& dump, uint32_t index) {
  const Module& module = dump.tree.modules[index];
  const auto oddity = dump.layers.oddities().find(index);
  const Layers::Fold* fold = dump.layers.fold_of(index);
  Json json = {{"fqn", module.fqn}};
  json.update(describe_counts(dump, dump.counts[index].all));
  json.update(
      {{"own", describe_counts(dump, dump.counts[index].own)},
       {"name", local_name(dump.tree, index)},
       {"type", text_or_null(type_name(module))},
       {"parent", module.parent != kNoIndex ? Json(dump.tree.modules[module.parent].fqn) : Json()},
       {"depth", module.depth},
       {"fold", fold == nullptr ? Json()
                                : Json{{"title", fold->title},
                                       {"first", dump.tree.modules[fold->members.front()].fqn},
                                       {"count", fold->members.size()}}},
       {"odd", oddity != dump.layers.oddities().end() ? Json(oddity->second) : Json()}});
  return json;
}

}  // namespace tlview
