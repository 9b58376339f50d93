#include "report/csv.h"
#include "analysis/comm/collectives.h"
#include "api/comm/selection.h"
#include "base/text.h"

namespace tlview::api {
namespace {

uint64_t count_in(const Collectives& counts, std::string_view name) {
  const auto found = counts.find(name);
  return found == counts.end() ? 0 : found->second;
}

}  // namespace

// A module with no collective has a row too.
Result<std::string> answer(const CommCsvRequest& /*request*/, const Context& context) {
  TL_CHECK(selected_dump(context));
  std::string csv = csv_row(
      {"dump", "fqn", "type", "depth", "pass", "collective", "count", "own", "checkpointing"});
  for (const Dump* dump : context.analyses.get<find_dumps>()) {
    for (size_t index = 0; index < dump->counts.size(); ++index) {
      const tlview::Module& module = dump->tree.modules[index];
      const ModuleCounts& counts = dump->counts[index];
      const auto add = [&](std::string_view pass, std::string_view name, uint64_t count,
                           uint64_t own, uint64_t recomputed) {
        csv += csv_row({dump->process.label, module.fqn, type_name(module), concat(module.depth),
                        pass, name, concat(count), concat(own),
                        dump->noise_level >= 2 ? concat(recomputed) : ""});
      };
      if (counts.all.total() == 0) add("", "", 0, 0, 0);
      for (const ModulePass pass : {ModulePass::kForward, ModulePass::kBackward}) {
        for (const auto& [name, count] : counts.all[pass]) {
          add(name_of(pass), name, count, count_in(counts.own[pass], name),
              pass == ModulePass::kBackward ? count_in(counts.all[ModulePass::kCheckpointing], name)
                                            : 0);
        }
      }
    }
  }
  return csv;
}

}  // namespace tlview::api
