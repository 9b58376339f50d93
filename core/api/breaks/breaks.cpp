#include "analysis/breaks/breaks.h"
#include "api/common.h"
#include "api/entries.h"
#include "api/queries.h"
#include "messages/traceback.h"

namespace tlview {
namespace {

Json describe_occurrence(const BreakSite::Occurrence& occurrence) {
  const auto [compile, record] = occurrence;
  return {{"compile", to_json(compile)}, {"artifact", name_or_null(*compile, record)}};
}

}  // namespace

Json to_json(const BreakSite& site) {
  const Explanation& explanation = site.explanation;
  const bool is_logged = site.precision == BreakSite::Precision::kLogged;
  return {{"id", site.id},
          {"file", is_logged ? Json(site.place.file) : Json()},
          {"line", is_logged ? Json(site.place.line) : Json()},
          {"count", site.occurrences.size()},
          {"reason", explanation.title},
          {"compile_ids", distinct_ids(site.compiles())},
          {"seconds", seconds_or_null(site.seconds)},
          {"place", to_json(site.place)},
          {"inferred", site.precision == BreakSite::Precision::kResumeLine},
          {"explanation", text_or_null(explanation.detail)},
          {"hints", explanation.hints},
          {"context", text_or_null(explanation.context)},
          {"url", or_null(explanation.url())},
          {"user_stack", to_array(site.user_stack)},
          {"user_frame", to_json(site.user_frame())},
          {"occurrences", to_array(site.occurrences, describe_occurrence)},
          {"resumed", to_array(site.resumed)},
          {"skipped", to_array(site.skipped())}};
}

Result<Json> query_breaks(const Request& request) {
  const std::vector<BreakSite>& sites = request.analyses.get<find_breaks>();
  return Json{{"breaks", to_array(sites)}, {"notes", notes_on(sites)}};
}

Result<Json> query_compiler_stack(const Request& request) {
  for (const BreakSite& site : request.analyses.get<find_breaks>()) {
    if (site.id != request.text("id")) continue;
    const auto [compile, record] = site.occurrences.front();
    const std::string message = record != nullptr ? compile->process->payload(*record) : "";
    const size_t start = without_compiler_traceback(message).size();
    return Json{{"stack", to_array(parse_traceback(std::string_view(message).substr(start)))}};
  }
  return Error{"This log has no such graph break."};
}

}  // namespace tlview
