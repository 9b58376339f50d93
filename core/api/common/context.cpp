#include "api/common/context.h"

#include "base/text.h"
#include "base/wording.h"

namespace tlview::api {

Result<const Compile*> Context::compile(std::string_view key) const {
  const bool is_alone = processes().size() == 1;
  for (const Compile* each : analyses.compiles()) {
    if (each->key() == key || (is_alone && each->key() == concat(each->process->prefix, key)))
      return each;
  }
  return not_found(concat("This log has no compile called ", code(key), "."));
}

Result<tlview::Artifact> Context::artifact(std::string_view name) const {
  Result<tlview::Artifact> found = find_artifact(processes(), name);
  return found ? found : not_found(found.error().message);
}

}  // namespace tlview::api
