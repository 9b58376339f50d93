#include "analysis/cache/misses.h"
#include "api/common.h"
#include "api/entries.h"
#include "api/queries.h"

namespace tlview {
namespace {

Json describe_cache(const CacheTotals& totals) {
  Json cache = {{"name", totals.cache}, {"title", cache_title(totals.cache)}};
  cache.update(to_json(totals));
  cache["seconds_saved"] = seconds_or_null(totals.seconds_saved);
  return cache;
}

Json describe_difference(const CacheKey::Difference& difference) {
  return {{"name", difference.name},
          {"was", or_null(difference.was)},
          {"now", or_null(difference.now)},
          {"component", difference.component}};
}

Json describe_bypass(const CacheBypass& bypass) {
  const CacheLookup& first = bypass.lookups.front();
  return {{"cache", first.cache},
          {"reason", bypass.reason},
          {"compiles", to_array(bypass.compiles())},
          {"artifact", artifact_name(*first.process, *first.record)}};
}

}  // namespace

Json to_json(const CacheTotals& totals) {
  return {{"hit", totals.hits}, {"miss", totals.misses}, {"bypass", totals.bypasses}};
}

Json to_json(const CacheMiss& miss) {
  const Compile* compile = miss.lookup.compile();
  return {{"compile_id", id_or_null(compile)},
          {"differences", to_array(miss.differences, describe_difference)},
          {"compile", to_json(compile)},
          {"cache", miss.lookup.cache},
          {"backward", miss.is_backward},
          {"message", miss.message},
          {"compared_with", to_json(miss.closest ? miss.closest->compile() : nullptr)},
          {"seconds", seconds_or_null(miss.seconds)},
          {"artifact", artifact_name(*miss.lookup.process, *miss.lookup.record)}};
}

Result<Json> query_cache(const Request& request) {
  const std::vector<CacheLookup> lookups = find_cache_lookups(request.analyses.processes());
  std::optional<std::vector<CacheLookup>> baseline;
  if (request.other != nullptr) baseline = find_cache_lookups(request.other->processes());
  Json misses = Json::array();
  Json other_misses = Json::array();
  for (const CacheMiss& miss : explain_misses(lookups, baseline ? &*baseline : nullptr)) {
    (miss.lookup.cache == kFxGraphCache ? misses : other_misses).push_back(to_json(miss));
  }
  const std::vector<CacheTotals> totals = total_by_cache(lookups);
  return Json{{"fx_graph", to_json(totals[0])},
              {"aot_autograd", to_json(totals[1])},
              {"caches", to_array(totals, describe_cache)},
              {"misses", std::move(misses)},
              {"other_misses", std::move(other_misses)},
              {"bypasses", to_array(group_bypasses(lookups), describe_bypass)},
              {"notes", notes_on(totals)}};
}

}  // namespace tlview
