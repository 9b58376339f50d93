#include <algorithm>
#include <set>

#include "analysis/comm/differences.h"
#include "analysis/comm/report.h"
#include "analysis/comm/tree_views.h"
#include "api/comm/selection.h"
#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview::api {
namespace {

std::set<uint32_t> modules_named(const Dump& dump, const Texts& names) {
  std::set<uint32_t> modules;
  for (const std::string& fqn : names) modules.insert(dump.find(fqn));
  modules.erase(kNoIndex);
  return modules;
}

ListedDump describe_dump(const Dump* dump) {
  return {.label = dump->process.label,
          .rank = dump->process.rank,
          .file = dump->process.part_with(Facet::kModules)->input->name,
          .noise_level = dump->noise_level,
          .modules = dump->tree.modules.size(),
          .collectives = to_counts(dump->totals().by_collective()),
          .passes = describe_counts(*dump, dump->totals())};
}

std::vector<CollectiveSource> describe_sources(const Dump& dump) {
  constexpr uint64_t kSourcesListed = 50;
  return Paging{.limit = kSourcesListed}.list(dump.sources(), [&](const Dump::Source& source) {
    return CollectiveSource{.pattern = source.pattern,
                            .fqn = dump.tree.modules[source.modules.front()].fqn,
                            .modules = source.modules.size(),
                            .counts = describe_counts(dump, source.counts)};
  });
}

// The whole name of the collective that ends in `given`.
Result<std::string> find_collective(const CollectiveCounts& counts, const std::string& given) {
  if (given.empty()) return given;
  Texts names;
  for (const auto& [name, count] : counts) {
    if (name == given || after_last(name, ".") == given) return std::string(name);
    names.emplace_back(after_last(name, "."));
  }
  return not_found(concat("This dump has no ", code(given),
                          names.empty() ? "" : ". It has " + list_of(names, 8), '.'));
}

CommOutline make_outline(const Dump& dump, const OutlineChoice& choice, const Paging& paging) {
  OutlineOptions options = {.filter = choice.filter,
                            .collective = choice.collective,
                            .toggled = modules_named(dump, choice.toggled),
                            .unfolded = modules_named(dump, choice.unfolded),
                            .is_all_open = choice.all_open,
                            .is_all_unfolded = choice.all_unfolded};
  const uint32_t revealed = dump.find(choice.reveal);
  options.reveal(dump, revealed);
  const std::vector<tlview::OutlineRow> rows = outline(dump, options);
  const auto position = std::ranges::find(rows, revealed, &tlview::OutlineRow::module);
  const auto fqn_of = [&](uint32_t module) { return dump.tree.modules[module].fqn; };
  const auto describe_row = [&](const tlview::OutlineRow& row) {
    return OutlineRow{.module = describe_module(dump, row.module),
                      .is_folded = row.stands_for_fold,
                      .has_children = row.has_children,
                      .is_open = row.is_open};
  };
  return {
      .position = only_if(position != rows.end(), static_cast<uint64_t>(position - rows.begin())),
      .toggled = write_each(options.toggled, fqn_of),
      .unfolded = write_each(options.unfolded, fqn_of),
      .rows = paging.list(rows, describe_row),
      .page = paging.within(rows.size())};
}

}  // namespace

Result<Comm> answer(const CommRequest& request, const Context& context) {
  TL_TRY(const Dump* selected, selected_dump(context));
  const Dump& dump = *selected;
  const Dumps& dumps = context.analyses.get<find_dumps>();
  Comm comm = {.verdict = comm_verdict(dumps, context.analyses.get<compare_dumps>()),
               .collectives = to_counts(dump.totals().by_collective()),
               .passes = describe_counts(dump, dump.totals()),
               .noise_level = dump.noise_level,
               .sources = describe_sources(dump),
               .dumps = map_each(dumps, describe_dump),
               .notes = comm_notes(dumps)};
  if (!request.brief) {
    comm.modules.emplace();
    for (uint32_t index = 0; index < dump.tree.modules.size(); ++index) {
      if (request.outline || request.paging.has(index))
        comm.modules->push_back(describe_module(dump, index));
    }
    comm.page = request.paging.page(dump.tree.modules.size());
  }
  if (request.with_comparison && dumps.size() > 1)
    comm.comparison = *answer(CommDifferencesRequest(), context);
  if (!request.outline) return comm;
  OutlineChoice choice = *request.outline;
  TL_TRY(const std::string collective, find_collective(comm.collectives, choice.collective));
  choice.collective = collective;
  CommOutline rows = make_outline(dump, choice, request.paging);
  comm.outline = std::move(rows.rows);
  comm.page = request.paging.page(rows.page.total);
  return comm;
}

Result<CommOutline> answer(const CommOutlineRequest& request, const Context& context) {
  TL_TRY(const Dump* selected, selected_dump(context));
  return make_outline(*selected, request.choice, request.paging);
}

Result<Icicle> answer(const CommIcicleRequest& request, const Context& context) {
  TL_TRY(const SelectedModule root, selected_module(context, request.root));
  return Icicle{icicle(root.dump, root.index, request.pass, request.collective)};
}

}  // namespace tlview::api
