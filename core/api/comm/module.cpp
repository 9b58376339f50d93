#include <map>
#include <set>

#include "analysis/comm/causes.h"
#include "analysis/comm/collectives.h"
#include "api/comm/selection.h"
#include "base/json_writer.h"
#include "base/ranges.h"

namespace tlview::api {
namespace {

Operation describe_operation(const tlview::Operation& operation) {
  const auto describe_operand = [](const tlview::Operation::Operand& operand) {
    return Operand{operand.shape, parse_shape(operand.shape), operand.placements};
  };
  return {operation.name, map_each(operation.operands, describe_operand), operation.mesh};
}

CollectiveCause describe_collective(const tlview::CollectiveCause& cause) {
  return {.collective = cause.collective,
          .operation = cause.operation != nullptr
                           ? std::optional(describe_operation(*cause.operation))
                           : std::nullopt,
          .from = cause.from,
          .to = cause.to,
          .message = cause.message,
          .inferred = true};
}

// Alike ones are listed once. Where the dump does not list the calls, their kind is all there is.
std::vector<CountedCause> count_causes(const Dump& dump, uint32_t index) {
  std::vector<CountedCause> counted;
  std::map<std::string, size_t> by_text;
  const auto add = [&](const tlview::CollectiveCause& cause, ModulePass pass, uint64_t count) {
    CountedCause entry = {.cause = describe_collective(cause), .pass = pass};
    const auto [known, is_new] = by_text.try_emplace(write_json(entry), counted.size());
    if (is_new) counted.push_back(std::move(entry));
    counted[known->second].count += count;
  };
  for (const ModulePass pass : kModulePasses) {
    for (const auto& cause : infer_causes(dump.tree, dump.tree.modules[index], pass))
      add(cause, pass, 1);
    if (dump.noise_level >= 2) continue;
    for (const auto& [name, count] : dump.counts[index].own[pass])
      add(cause_by_kind(name), pass, count);
  }
  return counted;
}

// A parameter's own mesh is not in the dump. One that its module's operations use is likely it.
std::string_view likely_mesh(const SelectedModule& selected, std::string_view placements) {
  const size_t dimensions = parse_placements(placements).size();
  std::set<std::string_view> tried;
  for (const uint32_t index : selected.module().operations[ModulePass::kForward]) {
    const std::string_view mesh = selected.dump.tree.operations[index].mesh;
    if (tried.insert(mesh).second && Mesh::parse(mesh).dimensions.size() == dimensions) return mesh;
  }
  return {};
}

Operations list_operations(const SelectedModule& selected, const CommOperationsRequest& request) {
  const ModuleTree& tree = selected.dump.tree;
  const std::vector<uint32_t>& operations = selected.module().operations[request.pass];
  const auto causes = infer_causes(tree, selected.module(), request.pass);
  auto next_cause = causes.begin();
  Operations listed;
  uint64_t total = 0;
  for (size_t position = 0; position < operations.size(); ++position) {
    const tlview::Operation& operation = tree.operations[operations[position]];
    const tlview::CollectiveCause* cause =
        next_cause != causes.end() && next_cause->position == position ? &*next_cause++ : nullptr;
    // Collectives are what the reader came for, at any level.
    const bool is_listed =
        cause != nullptr
            ? request.collective.empty() || cause->collective == request.collective
            : std::cmp_less_equal(noise_level_of(operation), request.noise_level.value_or(3));
    if (!is_listed || !request.paging.has(total++)) continue;
    listed.operations.push_back({.operation = describe_operation(operation), .position = position});
    if (cause != nullptr) listed.operations.back().cause = describe_collective(*cause);
  }
  listed.page = request.paging.within(total);
  return listed;
}

}  // namespace

Result<ModuleDetail> answer(const CommModuleRequest& request, const Context& context) {
  TL_TRY(const SelectedModule selected, selected_module(context, request.fqn));
  ModuleDetail detail = {.module = describe_module(selected.dump, selected.index),
                         .file = selected.dump.process.part_with(Facet::kModules)->input->name,
                         .line = selected.module().line,
                         .causes = count_causes(selected.dump, selected.index)};
  for (const auto& [name, placements] : selected.module().parameters)
    detail.parameters.push_back({{name, placements}, likely_mesh(selected, placements)});
  if (!request.noise_level) return detail;
  detail.operations.emplace();
  for (const ModulePass pass : kModulePasses) {
    Operations listed =
        list_operations(selected, {.pass = pass, .noise_level = request.noise_level});
    detail.operations->emplace_back(name_of(pass), std::move(listed.operations));
  }
  return detail;
}

Result<Operations> answer(const CommOperationsRequest& request, const Context& context) {
  TL_TRY(const SelectedModule selected, selected_module(context, request.fqn));
  return list_operations(selected, request);
}

Result<Layout> answer(const CommLayoutRequest& request, const Context& /*context*/) {
  const auto layout = tlview::Layout::of(request.placements, request.mesh, request.shape);
  Layout described = {
      .device = layout.mesh.device, .sentences = layout.sentences, .is_partial = layout.is_partial};
  for (const Mesh::Dimension& each : layout.mesh.dimensions)
    described.mesh.push_back({.name = each.name, .size = only_if(layout.is_size_known, each.size)});
  described.devices = layout.devices;
  return described;
}

}  // namespace tlview::api
