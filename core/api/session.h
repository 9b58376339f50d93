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

// The one way to ask about a log. Copies share it, and all that has been worked out about it.
class Session {
 public:
  explicit Session(std::unique_ptr<Log> log) : own_(std::make_shared<Side>(std::move(log))) {}

  const Log& log() const { return *own_->log; }
  // Sets the log that `against` refers to.
  void compare_with(const Session& other) { other_ = other.own_; }

  // A query that writes a log needs an `output`.
  template <typename Request>
  auto ask(const Request& request, const Scope& scope = {}, Output* output = nullptr)
      -> decltype(answer(request, std::declval<Context>())) {
    const Result<Context> context = prepare(Request::kTitle, subject_of(request), scope, output);
    auto result = context ? answer(request, *context) : context.error();
    if constexpr (requires { result->not_logged.has_value(); }) {
      if (result) result->not_logged = gap_for(Request::kTitle, *context);
    }
    if (std::optional<Error> error = take_read_error()) result.fail(std::move(*error));
    return result;
  }

 private:
  struct Side {
    explicit Side(std::unique_ptr<Log> read) : log(std::move(read)) {}
    Result<Analyses*> select(const Selection& selection);

    std::unique_ptr<Log> log;
    std::map<Processes, Analyses> analyses;
  };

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
  Result<Analyses*> select_other(const Scope& scope);
  static Omitted<Gap> gap_for(std::string_view title, const Context& context);
  std::optional<Error> take_read_error();

  std::shared_ptr<Side> own_;
  std::shared_ptr<Side> other_;
};

}  // namespace tlview::api
