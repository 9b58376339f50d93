#include "analysis/environment/environment.h"

#include "api/common.h"
#include "api/queries.h"

namespace tlview {
namespace {

Json describe_setting(const std::pair<const std::string, Setting>& entry) {
  const auto& [name, setting] = entry;
  return {{"name", name},
          {"value", setting.value},
          {"overridden", setting.is_overridden},
          {"changes", to_array(setting.changes, [](const Setting::Change& change) {
             return Json{{"value", change.value}, {"compile", to_json(change.compile)}};
           })}};
}

Json describe_skip(const CudagraphSkip& skip) {
  return {{"reason", skip.reason},
          {"place", to_json(skip.place)},
          {"compiles", to_array(skip.compiles)}};
}

}  // namespace

Result<Json> query_environment(const Request& request) {
  const Processes& processes = request.analyses.processes();
  const Environment environment = read_environment(processes);
  const auto describe_config = [](const auto& config) {
    return Json{{"name", config.first}, {"settings", to_array(config.second, describe_setting)}};
  };
  return Json{{"versions", to_array(environment.versions)},
              {"configs", to_array(environment.configs, describe_config)},
              {"variables", to_array(environment.variables)},
              {"cudagraph_skips", to_array(find_cudagraph_skips(processes), describe_skip)},
              {"notes", environment.notes}};
}

}  // namespace tlview
