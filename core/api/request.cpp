#include "api/request.h"

#include "base/text.h"
#include "base/wording.h"

namespace tlview {

std::string Request::text(const char* name) const {
  const Json value = parameters.value(name, Json());
  return value.is_string() ? value.get<std::string>() : "";
}

bool Request::flag(const char* name) const { return parameters.value(name, Json()) == Json(true); }

double Request::number(const char* name, double fallback) const {
  const Json value = parameters.value(name, Json());
  return value.is_number() ? value.get<double>() : fallback;
}

uint64_t Request::count(const char* name, uint64_t fallback) const {
  const Json value = parameters.value(name, Json());
  return value.is_number_integer() && value >= 0 ? value.get<uint64_t>() : fallback;
}

Result<const Compile*> Request::compile(const char* name) const {
  const std::string key = text(name);
  const bool is_alone = analyses.processes().size() == 1;
  for (const Compile* compile : analyses.compiles()) {
    if (compile->key() == key || (is_alone && compile->key() == compile->process->prefix + key)) {
      return compile;
    }
  }
  return Error{concat("This log has no compile called ", code(key), ".")};
}

}  // namespace tlview
