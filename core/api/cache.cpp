#include "api/cache.h"
#include "base/ranges.h"

namespace tlview::api {
namespace {

CacheUse describe_cache(const CacheTotals& totals) {
  return {.name = totals.cache,
          .title = cache_title(totals.cache),
          .counts = totals.counts,
          .seconds_saved = totals.seconds_saved};
}

CacheBypass describe_bypass(const tlview::CacheBypass& bypass) {
  const CacheLookup& first = bypass.lookups.front();
  return {.cache = first.cache,
          .reason = bypass.reason,
          .compiles = to_refs(bypass.compiles()),
          .artifact = artifact_name(*first.process, *first.record)};
}

}  // namespace

CacheMiss describe_miss(const tlview::CacheMiss& miss) {
  return {.compile_id = id_of(miss.lookup.compile()),
          .differences = miss.differences,
          .compile = to_ref(miss.lookup.compile()),
          .cache = miss.lookup.cache,
          .backward = miss.is_backward,
          .message = miss.message,
          .compared_with = to_ref(miss.closest ? miss.closest->compile() : nullptr),
          .seconds = miss.seconds,
          .artifact = artifact_name(*miss.lookup.process, *miss.lookup.record)};
}

Result<Cache> answer(const CacheRequest& request, const Context& context) {
  const std::vector<CacheLookup> lookups = find_cache_lookups(context.processes());
  std::optional<std::vector<CacheLookup>> baseline;
  if (context.other != nullptr) baseline = find_cache_lookups(context.other->processes());
  std::vector<tlview::CacheMiss> misses;
  std::vector<tlview::CacheMiss> other_misses;
  for (tlview::CacheMiss& miss : explain_misses(lookups, baseline ? &*baseline : nullptr))
    (miss.lookup.cache == kFxGraphCache ? misses : other_misses).push_back(std::move(miss));
  const std::vector<CacheTotals> totals = total_by_cache(lookups);
  return Cache{.fx_graph = totals[0].counts,
               .aot_autograd = totals[1].counts,
               .caches = map_each(totals, describe_cache),
               .misses = request.paging.list(misses, describe_miss),
               .other_misses = map_each(other_misses, describe_miss),
               .bypasses = map_each(group_bypasses(lookups), describe_bypass),
               .notes = notes_on(totals),
               .page = request.paging.page(misses.size())};
}

}  // namespace tlview::api
