#include "report/comm_dump.h"

#include "analysis/comm/operations.h"
#include "base/json_skim.h"
#include "base/text.h"

namespace tlview {
namespace {

template <typename Range, typename Write>
std::string listed(const Range& items, Write write) {
  return concat('[', join(write_each(items, write), ", "), ']');
}

std::string operation_as_json(const Operation& operation, ModulePass pass) {
  return concat(
      "\n{\"name\": ", encode_string(operation.name), ", \"input_shape\": ",
      listed(operation.operands, [](const auto& each) { return encode_string(each.shape); }),
      ", \"input_sharding\": ",
      listed(operation.operands, [](const auto& each) { return encode_string(each.placements); }),
      ", \"device_mesh\": ", encode_string(operation.mesh),
      ", \"is_bw\": ", pass == ModulePass::kForward ? "false" : "true",
      ", \"is_activation_checkpointing\": ",
      pass == ModulePass::kCheckpointing ? "true}" : "false}");
}

std::string module_as_json(const ModuleTree& tree, const Module& module) {
  const auto count_as_json = [](const auto& entry) {
    return concat('[', encode_string(entry.first), ", ", entry.second, ']');
  };
  std::string json = concat(
      "{\"fqn\": ", encode_string(module.fqn), ", \"module_type\": ", encode_string(module.type),
      ", \"parameters\": ",
      listed(module.parameters,
             [](const auto& each) {
               return concat('[', encode_string(each.name), ", ", encode_string(each.placements),
                             ']');
             }),
      ", \"children\": ",
      listed(module.children,
             [&](uint32_t child) { return '\n' + module_as_json(tree, tree.modules[child]); }),
      ",\n\"collectives_forward\": ", listed(module.forward, count_as_json),
      ", \"collectives_backward\": ", listed(module.backward, count_as_json));
  for (const ModulePass pass : kModulePasses) {
    json += concat(", \"operations_", name_of(pass),
                   "\": ", listed(module.operations[pass], [&](uint32_t index) {
                     return operation_as_json(tree.operations[index], pass);
                   }));
  }
  return json + '}';
}

}  // namespace

std::string write_json_dump(const ModuleTree& tree) {
  return module_as_json(tree, tree.modules.front()) + '\n';
}

std::string write_table(const ModuleTree& tree, std::optional<uint32_t> rank) {
  constexpr ByPass<std::string_view> kHeadings = {
      {"FORWARD PASS", "BACKWARD PASS", "ACTIVATION CHECKPOINTING"}};
  const std::string lead = rank ? concat("[default", *rank, "]:") : "";
  std::string table;
  for (const Module& module : tree.modules) {
    const auto add = [&](size_t indent, const auto&... parts) {
      table += concat(lead, std::string((4 * size_t{module.depth}) + indent, ' '), parts..., '\n');
    };
    add(0, module.fqn);
    if (!module.type.empty()) add(0, "*module type: ", module.type);
    if (!module.parameters.empty()) add(0, "*Parameter List");
    for (const auto& [name, placements] : module.parameters) add(1, '*', name, ": ", placements);
    const ByPass<Collectives> counts = {{module.forward, module.backward, {}}};
    for (const ModulePass pass : kModulePasses) {
      if (!counts[pass].empty() || !module.operations[pass].empty()) add(2, kHeadings[pass]);
      for (const auto& [name, count] : counts[pass]) add(4, '*', name, ": ", count);
      for (const uint32_t index : module.operations[pass]) {
        const Operation& operation = tree.operations[index];
        add(4, "**", operation.name);
        if (operation.operands.empty()) continue;
        add(6, "shape: ", listed(operation.operands, [](const auto& each) { return each.shape; }));
        add(6, "sharding: ", listed(operation.operands, [](const auto& each) {
              return each.placements;
            }));
        add(6, "device mesh: ", operation.mesh);
      }
    }
  }
  return table;
}

}  // namespace tlview
