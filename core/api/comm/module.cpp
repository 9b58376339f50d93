#include <algorithm>
#include <set>

#include "analysis/comm/causes.h"
#include "analysis/comm/layout.h"
#include "analysis/comm/operations.h"
#include "api/comm/common.h"
#include "api/common.h"
#include "api/queries.h"
#include "base/text.h"

namespace tlview {
namespace {

Json describe_operation(const Operation& operation) {
  return {{"name", operation.name},
          {"operands", to_array(operation.operands,
                                [](const Operation::Operand& operand) {
                                  return Json{{"shape", operand.shape},
                                              {"sizes", parse_shape(operand.shape)},
                                              {"placements", operand.placements}};
                                })},
          {"mesh", text_or_null(operation.mesh)}};
}

Json describe_cause(const CollectiveCause& cause) {
  return {{"collective", cause.collective},
          {"operation", cause.operation != nullptr ? describe_operation(*cause.operation) : Json()},
          {"from", text_or_null(cause.from)},
          {"to", text_or_null(cause.to)},
          {"message", cause.message},
          {"inferred", true}};
}

// Alike ones are listed once. Where the dump does not list the calls, their kind is all there is.
Json describe_causes(const Dump& dump, uint32_t index) {
  Json described = Json::array();
  std::map<std::string, size_t> by_text;
  const auto add = [&](const CollectiveCause& cause, ModulePass pass, uint64_t count) {
    Json json = describe_cause(cause);
    json["pass"] = name_of(pass);
    const auto [entry, is_new] = by_text.try_emplace(to_text(json), described.size());
    if (is_new) described.push_back(std::move(json));
    described[entry->second]["count"] =
        described[entry->second].value("count", uint64_t{0}) + count;
  };
  for (const ModulePass pass : kModulePasses) {
    for (const CollectiveCause& cause : infer_causes(dump.tree, dump.tree.modules[index], pass))
      add(cause, pass, 1);
    if (dump.noise_level >= 2) continue;
    for (const auto& [name, count] : dump.counts[index].own[pass])
      add(cause_by_kind(name), pass, count);
  }
  return described;
}

// A parameter's own mesh is not in the dump. One that its module's operations use is likely it.
std::string_view likely_mesh(const Dump& dump, const Module& module, std::string_view placements) {
  const size_t dimensions = parse_placements(placements).size();
  std::set<std::string_view> tried;
  for (const uint32_t index : module.operations[ModulePass::kForward]) {
    const std::string_view mesh = dump.tree.operations[index].mesh;
    if (tried.insert(mesh).second && Mesh::parse(mesh).dimensions.size() == dimensions) return mesh;
  }
  return {};
}

}  // namespace

Result<Json> query_comm_module(const Request& request) {
  const Result<SelectedModule> selected = selected_module(request, "fqn");
  if (!selected) return selected.error();
  const Dump& dump = selected->dump;
  const Module& module = dump.tree.modules[selected->index];
  Json answer = describe_module(dump, selected->index);
  answer["file"] = dump.process.input->name;
  answer["line"] = module.line;
  answer["parameters"] = to_array(module.parameters, [&](const Module::Parameter& parameter) {
    return Json{{"name", parameter.name},
                {"placements", parameter.placements},
                {"mesh", text_or_null(likely_mesh(dump, module, parameter.placements))}};
  });
  answer["causes"] = describe_causes(dump, selected->index);
  return answer;
}

Result<Json> query_comm_operations(const Request& request) {
  const Result<SelectedModule> selected = selected_module(request, "fqn");
  if (!selected) return selected.error();
  const Dump& dump = selected->dump;
  const Module& module = dump.tree.modules[selected->index];
  const ModulePass pass = selected_pass(request).value_or(ModulePass::kForward);
  const auto noise_level = static_cast<int>(std::min<uint64_t>(request.count("noise_level", 3), 3));
  const std::string only = request.text("collective");

  const std::vector<CollectiveCause> causes = infer_causes(dump.tree, module, pass);
  auto next_cause = causes.begin();
  std::vector<std::pair<size_t, const CollectiveCause*>> rows;
  for (size_t position = 0; position < module.operations[pass].size(); ++position) {
    const CollectiveCause* cause =
        next_cause != causes.end() && next_cause->position == position ? &*next_cause++ : nullptr;
    // Collectives are what the reader came for, at any level.
    const bool is_listed =
        cause != nullptr
            ? only.empty() || cause->collective == only
            : noise_level_of(dump.tree.operations[module.operations[pass][position]]) <=
                  noise_level;
    if (is_listed) rows.emplace_back(position, cause);
  }
  return Json{{"total", rows.size()},
              {"operations", to_array(request.page_of(rows), [&](const auto& row) {
                 Json json =
                     describe_operation(dump.tree.operations[module.operations[pass][row.first]]);
                 json["position"] = row.first;
                 json["cause"] = row.second != nullptr ? describe_cause(*row.second) : Json();
                 return json;
               })}};
}

Result<Json> query_comm_layout(const Request& request) {
  const std::string placements = request.text("placements");
  const std::string mesh = request.text("mesh");
  const Layout layout = Layout::of(placements, mesh, request.text("shape"));
  const auto describe_cut = [](const Layout::Cut& cut) {
    return Json{{"dimension", cut.dimension}, {"index", cut.index}, {"count", cut.count}};
  };
  return Json{{"mesh", to_array(layout.mesh.dimensions,
                                [&](const Mesh::Dimension& each) {
                                  return Json{
                                      {"name", text_or_null(each.name)},
                                      {"size", layout.is_size_known ? Json(each.size) : Json()}};
                                })},
              {"device", text_or_null(layout.mesh.device)},
              {"sentences", layout.sentences},
              {"is_partial", layout.is_partial},
              {"devices", to_array(layout.devices, [&](const Layout::Device& device) {
                 return Json{{"coordinates", device.coordinates},
                             {"cuts", to_array(device.cuts, describe_cut)},
                             {"slice", text_or_null(device.slice)}};
               })}};
}

}  // namespace tlview
