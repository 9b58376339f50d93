#include <algorithm>

#include "analysis/artifacts/kinds.h"
#include "analysis/common/outcome.h"
#include "analysis/compiles/highlights.h"
#include "analysis/compiles/stack_tree.h"
#include "analysis/summary/findings.h"
#include "api/common.h"
#include "api/pieces/pieces.h"
#include "api/queries.h"
#include "base/text.h"
#include "messages/source_name.h"

namespace tlview {
namespace {

Json describe_compile(const Compile* compile) {
  Json described = to_json(compile);
  described["place"] = to_json(compile->function);
  described["links"] = to_array(find_links(*compile->process, compile));
  return described;
}

Json describe_node(const StackNode& node) {
  return {{"depth", node.depth}, {"frames", to_array(node.frames)}, {"compiles", node.compiles}};
}

// Metrics list the reasons without saying which attempt each ended; logged breaks do say.
Json restart_reasons(const Compile& compile, uint16_t attempt) {
  Json reasons = Json::array();
  if (attempt == compile.last_attempt) return reasons;
  for (const LoggedBreak& logged : compile.breaks) {
    if (compile.process->records[logged.record].attempt != attempt) continue;
    reasons.push_back(BreakMessage::parse(logged.text).explanation.title);
  }
  if (const Metrics* forward = compile.forward(); reasons.empty() && forward != nullptr) {
    for (const auto reason : forward->restart_reasons)
      reasons.push_back(Explanation::parse(reason).title);
  }
  return reasons;
}

Json describe_attempts(const Compile& compile) {
  std::vector<Artifact> artifacts = list_artifacts(compile);
  std::ranges::stable_sort(artifacts, {}, [](const Artifact& artifact) {
    return kind_of(*artifact.record->type).stage;
  });
  Json attempts = Json::array();
  for (uint32_t number = 0; number <= compile.last_attempt; ++number) {
    attempts.push_back(
        {{"number", number},
         {"label", compile.id.text() + (number != 0 ? concat('_', number) : "")},
         {"restart_reasons", restart_reasons(compile, static_cast<uint16_t>(number))},
         {"artifacts", Json::array()}});
  }
  const PieceIndex pieces({compile.process});
  for (const Artifact& artifact : artifacts) {
    attempts[artifact.record->attempt]["artifacts"].push_back(pieces.describe(artifact));
  }
  return attempts;
}

Json describe_input(const TensorInput& input) {
  return {{"source", readable_source(input.source)},
          {"dtype", input.dtype},
          {"device", input.device},
          {"size", input.size},
          {"stride", input.stride},
          {"requires_grad", input.requires_grad},
          {"is_parameter", input.is_parameter}};
}

}  // namespace

Result<Json> query_compiles(const Request& request) {
  const std::vector<const Compile*>& compiles = request.analyses.compiles();
  return Json{{"compiles", to_array(compiles, describe_compile)},
              {"tree", to_array(build_stack_tree(compiles), describe_node)}};
}

Result<Json> query_compile(const Request& request) {
  const Result<const Compile*> found = request.compile("key");
  if (!found) return found.error();
  const Compile& compile = **found;
  const Process& process = *compile.process;

  Stack stack = compile.stack != nullptr ? *compile.stack : Stack{};
  if (compile.function) stack.push_back(compile.function);
  Json findings = Json::array();
  for (const Finding& finding : request.analyses.get<collect_findings>()) {
    if (std::ranges::count(finding.compiles, &compile) != 0) findings.push_back(to_json(finding));
  }
  Json siblings = Json::array();
  for (const Compile& other : process.compiles) {
    if (other.frame_key() == compile.frame_key()) siblings.push_back(to_json(&other));
  }

  Json detail = describe_compile(&compile);
  detail["message"] = describe(outcome_of(compile));
  detail["stack"] = to_array(stack);
  detail["attempts"] = describe_attempts(compile);
  detail["inputs"] = to_array(process.reader->inputs(compile), describe_input);
  detail["highlights"] = to_array(highlights_of(compile), [](const Field& field) {
    return Json{{"label", field.name}, {"value", field.value}};
  });
  detail["metrics"] = to_array(compile.metrics, [&](const Metrics& metrics) {
    const Record& record = process.records[metrics.record];
    return Json{{"kind", record.type->kind}, {"fields", to_array(process.reader->fields(record))}};
  });
  detail["findings"] = std::move(findings);
  detail["siblings"] = std::move(siblings);
  return detail;
}

}  // namespace tlview
