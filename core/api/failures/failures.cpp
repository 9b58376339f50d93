#include "analysis/failures/failures.h"
#include "api/common.h"
#include "api/queries.h"

namespace tlview {
namespace {

Json describe_incident(const Incident& incident, Analyses& analyses) {
  const Compile& compile = *incident.compile;
  const Metrics failure = compile.failure() != nullptr ? *compile.failure() : Metrics{};
  const IncidentEvidence evidence = read_evidence(incident, analyses);
  return {{"id", incident.id},
          {"compile", to_json(&compile)},
          {"summary", incident.summary},
          {"next_step", incident.next_step},
          {"type", text_or_null(failure.fail_type)},
          {"message", text_or_null(failure.fail_reason)},
          {"place", to_json(evidence.place)},
          {"phases", incident.phases},
          {"user_stack", to_array(evidence.user_stack)},
          {"compiler_stack", to_array(evidence.compiler_stack)},
          {"artifact", name_or_null(compile, evidence.traceback)},
          {"repro", name_or_null(compile, evidence.repro)},
          {"related", to_json(incident.related)}};
}

}  // namespace

Result<Json> query_failures(const Request& request) {
  Analyses& analyses = request.analyses;
  Json failures = Json::array();
  std::vector<const Compile*> unfinished;
  for (const Compile* compile : analyses.compiles()) {
    if (outcome_of(*compile) == Outcome::kUnfinished) unfinished.push_back(compile);
    if (const Metrics* failure = compile->failure()) {
      failures.push_back({{"compile_id", id_or_null(compile)},
                          {"type", failure->fail_type},
                          {"message", failure->fail_reason},
                          {"compile", to_json(compile)}});
    }
  }
  return Json{{"failures", std::move(failures)},
              {"unfinished", distinct_ids(unfinished)},
              {"incidents", to_array(analyses.get<find_incidents>(), [&](const Incident& each) {
                 return describe_incident(each, analyses);
               })}};
}

}  // namespace tlview
