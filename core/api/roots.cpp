#include "api/roots.h"

#include <map>

#include "analysis/summary/findings.h"
#include "api/summary.h"
#include "base/ranges.h"
#include "base/text.h"

namespace tlview::api {
namespace {

Root describe_root(const tlview::Finding& root, Texts consequences) {
  const bool is_foreign = !root.user_place || origin_of(root.place.file) != Origin::kUser;
  return {.rule = root.advice.rule_id(),
          .severity = root.severity,
          .message = root.message,
          .user_place = to_place(root.user_place),
          .inside = is_foreign ? to_place(root.place) : Place(),
          .remedies = root.advice.remedies,
          .leads_to = std::move(consequences),
          .seconds = root.seconds,
          .step_seconds = root.step_seconds,
          .compiles = write_each(root.compiles, key_of)};
}

}  // namespace

Result<Roots> answer(const RootsRequest& request, const Context& context) {
  TL_TRY(Summary summary, answer(SummaryRequest{.paging = {.limit = 0}}, context));
  const auto& findings = context.analyses.get<collect_findings>();
  std::map<std::string_view, Texts> consequences;
  for (const tlview::Finding& each : findings) consequences[each.caused_by].push_back(each.message);
  const std::vector<const tlview::Finding*> roots = without_consequences(findings);
  const auto describe = [&](const tlview::Finding* root) {
    return describe_root(*root, std::move(consequences[root->id]));
  };
  Texts labels = write_each(summary.contents.processes, [](auto& each) { return each.label; });
  return Roots{.verdict = summary.verdict,
               .healthy = summary.healthy,
               .findings = request.paging.list(roots, describe),
               .torch_version = summary.torch_version,
               .counts = summary.counts,
               .compiled = map_each(summary.compiled, &CompiledFunction::message),
               .processes = only_if(labels.size() > 1, labels),
               .notes = summary.notes,
               .page = request.paging.page(roots.size())};
}

}  // namespace tlview::api
