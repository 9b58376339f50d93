#pragma once

#include "query/request.h"

// Each of these words one analysis as JSON. Fields may be added, and never removed or changed.
namespace tlview {

Result<Json> query_summary(const Request& request);
Result<Json> query_problems(const Request& request);

Result<Json> query_compiles(const Request& request);
Result<Json> query_compile(const Request& request);

Result<Json> query_breaks(const Request& request);
Result<Json> query_compiler_stack(const Request& request);

Result<Json> query_artifacts(const Request& request);
Result<Json> query_artifact(const Request& request);
Result<Json> query_records(const Request& request);
Result<std::string> read_payload(const Request& request);

}  // namespace tlview
