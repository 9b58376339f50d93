#pragma once

#include <map>
#include <memory>
#include <string>

#include "analysis/common/analyses.h"
#include "base/json.h"
#include "base/result.h"

namespace tlview {

// An answer with the version of its format in front.
Json with_schema(Json answer);

// The one way to ask about a log. The page and the CLI see nothing else. A request is an object
// whose `query` names the question; `rank` or `process` narrows it. site/src/engine/api.ts lists
// them.
class Session {
 public:
  explicit Session(std::unique_ptr<Log> log) : log_(std::move(log)) {}

  // Sets the other log. A request that compares has `against` to take its earlier side from there,
  // and `base` to narrow that side to a `rank` or `process`, of whichever log. `swap` exchanges
  // the sides.
  Session& compare_with(std::unique_ptr<Log> log) {
    other_ = std::make_unique<Session>(std::move(log));
    return *other_;
  }

  // A query that writes a log, or describes a payload, streams that into `output`.
  Result<Json> query(const Json& request, ChunkSink* output = nullptr);
  // For answers that are bytes. Without a `query`, the payload of the artifact called `name`.
  Result<std::string> content(const Json& request);

 private:
  Result<Analyses*> select(const Json& request);
  Result<Analyses*> select_other(const Json& request);
  std::optional<Error> take_read_error();

  std::unique_ptr<Log> log_;
  std::map<Processes, Analyses> analyses_;
  std::unique_ptr<Session> other_;
};

}  // namespace tlview
