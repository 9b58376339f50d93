#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "analysis/artifacts/artifacts.h"
#include "analysis/common/analyses.h"
#include "api/common/output.h"
#include "base/result.h"

namespace tlview::api {

// What a request is asked of.
struct Context {
  Analyses& analyses;         // of the processes that its scope selects
  Analyses* other = nullptr;  // of the earlier side, if it has one
  Output* output = nullptr;

  const Processes& processes() const { return analyses.processes(); }
  Result<const Compile*> compile(std::string_view key) const;
  Result<tlview::Artifact> artifact(std::string_view name) const;
};

inline Error bad_request(std::string message) {
  return {std::move(message), ErrorCode::kBadRequest};
}
inline Error not_found(std::string message) { return {std::move(message), ErrorCode::kAbsent}; }
inline Error not_logged(std::string message) { return {std::move(message), ErrorCode::kNotLogged}; }

}  // namespace tlview::api
