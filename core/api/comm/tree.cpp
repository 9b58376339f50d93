#include <algorithm>

#include "analysis/comm/differences.h"
#include "analysis/comm/dump.h"
#include "analysis/comm/icicle.h"
#include "analysis/comm/outline.h"
#include "analysis/comm/report.h"
#include "api/comm/common.h"
#include "api/common.h"
#include "api/queries.h"

namespace tlview {
namespace {

std::set<uint32_t> modules_named(const Request& request, const Dump& dump, const char* parameter) {
  std::set<uint32_t> modules;
  for (const Json& fqn : request.parameters.value(parameter, Json::array())) {
    if (fqn.is_string()) modules.insert(dump.find(fqn.get_ref<const std::string&>()));
  }
  modules.erase(kNoIndex);
  return modules;
}

Json describe_dump(const Dump* dump) {
  return {{"label", dump->process.label},
          {"rank", or_null(dump->process.rank)},
          {"file", dump->process.input->name},
          {"noise_level", dump->noise_level},
          {"modules", dump->tree.modules.size()},
          {"collectives", to_json(dump->totals().by_collective())},
          {"passes", describe_counts(*dump, dump->totals())}};
}

Json describe_sources(const Dump& dump) {
  constexpr size_t kSourcesListed = 50;
  std::vector<Dump::Source> sources = dump.sources();
  sources.resize(std::min(sources.size(), kSourcesListed));
  return to_array(sources, [&](const Dump::Source& source) {
    Json json = {{"pattern", source.pattern},
                 {"fqn", dump.tree.modules[source.modules.front()].fqn},
                 {"modules", source.modules.size()}};
    json.update(describe_counts(dump, source.counts));
    return json;
  });
}

}  // namespace

Result<Json> query_comm(const Request& request) {
  const Result<const Dump*> selected = selected_dump(request);
  if (!selected) return selected.error();
  const Dump& dump = **selected;
  Analyses& analyses = request.analyses;
  Json answer = {
      {"verdict", comm_verdict(analyses.get<find_dumps>(), analyses.get<compare_dumps>())},
      {"collectives", to_json(dump.totals().by_collective())},
      {"passes", describe_counts(dump, dump.totals())},
      {"noise_level", dump.noise_level},
      {"sources", describe_sources(dump)},
      {"dumps", to_array(analyses.get<find_dumps>(), describe_dump)},
      {"notes", comm_notes(analyses.get<find_dumps>())}};
  if (request.flag("brief")) return answer;
  Json& modules = answer["modules"] = Json::array();
  for (uint32_t index = 0; index < dump.tree.modules.size(); ++index)
    modules.push_back(describe_module(dump, index));
  return answer;
}

Result<Json> query_comm_outline(const Request& request) {
  const Result<const Dump*> selected = selected_dump(request);
  if (!selected) return selected.error();
  const Dump& dump = **selected;
  OutlineOptions options = {.filter = request.text("filter"),
                            .collective = request.text("collective"),
                            .toggled = modules_named(request, dump, "toggled"),
                            .unfolded = modules_named(request, dump, "unfolded"),
                            .is_all_open = request.flag("all_open"),
                            .is_all_unfolded = request.flag("all_unfolded")};
  const uint32_t revealed = dump.find(request.text("reveal"));
  options.reveal(dump, revealed);
  const std::vector<OutlineRow> rows = outline(dump, options);

  const auto fqn_of = [&](uint32_t module) { return dump.tree.modules[module].fqn; };
  const auto position = std::ranges::find(rows, revealed, &OutlineRow::module);
  return Json{{"total", rows.size()},
              {"position", position != rows.end() ? Json(position - rows.begin()) : Json()},
              {"toggled", to_array(options.toggled, fqn_of)},
              {"unfolded", to_array(options.unfolded, fqn_of)},
              {"rows", to_array(request.page_of(rows), [&](const OutlineRow& row) {
                 Json json = describe_module(dump, row.module);
                 json.update({{"is_folded", row.stands_for_fold},
                              {"has_children", row.has_children},
                              {"is_open", row.is_open}});
                 return json;
               })}};
}

Result<Json> query_comm_icicle(const Request& request) {
  const Result<SelectedModule> selected = selected_module(request, "root");
  if (!selected) return selected.error();
  const Dump& dump = selected->dump;
  return Json{
      {"cells",
       to_array(icicle(dump, selected->index, selected_pass(request), request.text("collective")),
                [&](const IcicleCell& cell) {
                  return Json{{"fqn", dump.tree.modules[cell.module].fqn},
                              {"name", local_name(dump.tree, cell.module)},
                              {"depth", cell.depth},
                              {"start", cell.start},
                              {"weight", cell.weight},
                              {"merged", cell.merged},
                              {"is_odd", dump.layers.oddities().contains(cell.module)}};
                })}};
}

}  // namespace tlview
