#pragma once

#include <algorithm>
#include <span>
#include <string>

#include "analysis/common/analyses.h"
#include "base/json.h"
#include "base/result.h"

namespace tlview {

// A request's parameters, and the analyses of the processes that it selects.
struct Request {
  const Json& parameters;
  Analyses& analyses;
  Analyses* other = nullptr;    // of the log to compare with, if there is one
  ChunkSink* output = nullptr;  // for a query that writes a log

  // A parameter that is missing or of another type reads as empty, false or `fallback`.
  std::string text(const char* name) const;
  bool flag(const char* name) const;
  double number(const char* name, double fallback) const;
  uint64_t count(const char* name, uint64_t fallback) const;

  // The part of `rows` that the parameters `from` and `limit` ask for; by default all.
  template <typename Row>
  std::span<const Row> page_of(const std::vector<Row>& rows) const {
    const uint64_t from = std::min<uint64_t>(count("from", 0), rows.size());
    const uint64_t size = std::min<uint64_t>(count("limit", rows.size()), rows.size() - from);
    return std::span(rows).subspan(static_cast<size_t>(from), static_cast<size_t>(size));
  }

  // The compile whose key is in the parameter.
  Result<const Compile*> compile(const char* name) const;
};

}  // namespace tlview
