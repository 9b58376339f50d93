#include "api/common/context.h"

#include "base/text.h"
#include "base/wording.h"

namespace tlview::api {

Result<const Compile*> Context::compile(std::string_view key) const {
  const bool is_alone = processes().size() == 1;
  std::vector<std::string> candidates;
  for (const Compile* each : analyses.compiles()) {
    const bool has_id = each->key() == concat(each->process->prefix, key);
    if (each->key() == key || (is_alone && has_id)) return each;
    if (has_id) candidates.push_back(code(each->key()));
  }
  return not_found(
      concat("This log has no compile called ", code(key), '.',
             candidates.empty() ? "" : concat(" It has ", list_of(candidates, 4), '.')));
}

Result<tlview::Artifact> Context::artifact(std::string_view name) const {
  Result<tlview::Artifact> found = find_artifact(processes(), name);
  return found ? found : not_found(found.error().message);
}

}  // namespace tlview::api
