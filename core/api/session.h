#pragma once

#include <map>
#include <memory>

#include "analysis/common/analyses.h"
#include "analysis/summary/gaps.h"
#include "api/common/context.h"
#include "api/digest.h"
#include "api/summary.h"
#include "base/fields.h"

namespace tlview::api {

struct Selection {
  TL_OBJECT(Selection, "Some of a log's processes. By default it is all.");
  TL_FIELD(Omitted<Text>, process, "By its label in the summary.");
  TL_FIELD(Omitted<uint32_t>, rank);
};

struct Scope {
  TL_OBJECT(Scope, "What a request about a log is asked of.");
  TL_INLINE(Selection, selection);
  TL_OPTIONAL(bool, against, "Takes the earlier side of a comparison from the second log.");
  TL_FIELD(Omitted<Selection>, base, "Narrows the earlier side, in whichever log.");
  TL_OPTIONAL(bool, swap, "Exchanges the sides.");
};

// "comm_outline" for "CommOutlineRequest".
std::string query_name(std::string_view request_title);

// The one way to ask about a log.
class Session {
 public:
  explicit Session(std::unique_ptr<Log> log) : log_(std::move(log)) {}

  // Sets the log that `against` refers to.
  Session& compare_with(std::unique_ptr<Log> log) {
    other_ = std::make_unique<Session>(std::move(log));
    return *other_;
  }

  // A query that writes a log needs an `output`.
  template <typename Request>
  auto ask(const Request& request, const Scope& scope = {}, Output* output = nullptr)
      -> decltype(answer(request, std::declval<Context>())) {
    const Result<Context> context = prepare(Request::kTitle, subject_of(request), scope, output);
    auto result = context ? answer(request, *context) : context.error();
    if constexpr (requires { result->not_logged.has_value(); }) {
      if (result) result->not_logged = gap_for(Request::kTitle, *context);
    }
    if (has_read_error()) result.fail(take_read_error());
    return result;
  }

 private:
  // The compile's key or the artifact's name that a request has, if any.
  template <typename Request>
  static std::string_view subject_of(const Request& request) {
    if constexpr (requires { request.key; }) {
      return request.key;
    } else if constexpr (requires { request.compile; }) {
      return request.compile;
    } else if constexpr (requires { request.name; }) {
      return request.name;
    } else {
      return {};
    }
  }

  Result<Context> prepare(std::string_view title, std::string_view subject, const Scope& scope,
                          Output* output);
  Result<Analyses*> select(const Selection& selection);
  Result<Analyses*> select_other(const Scope& scope);
  static Omitted<Gap> gap_for(std::string_view title, const Context& context);
  bool has_read_error() const;
  Error take_read_error();

  std::unique_ptr<Log> log_;
  std::map<Processes, Analyses> analyses_;
  std::unique_ptr<Session> other_;
};

}  // namespace tlview::api
