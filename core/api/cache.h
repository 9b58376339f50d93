#pragma once

#include "analysis/cache/lookups.h"
#include "api/common/objects.h"

namespace tlview::api {

struct CacheUse {
  TL_OBJECT(CacheUse);
  TL_FIELD(Text, name);
  TL_FIELD(Text, title);
  TL_INLINE(CacheCounts, counts);
  TL_FIELD(std::optional<Seconds>, seconds_saved);
};

struct CacheMiss {
  TL_OBJECT(CacheMiss);
  TL_FIELD(TextOrNull, compile_id);
  TL_FIELD(std::vector<KeyDifference>, differences);
  TL_FIELD(std::optional<CompileRef>, compile);
  TL_FIELD(Text, cache);
  TL_FIELD(bool, backward);
  TL_FIELD(Text, message, "Why it missed, as a sentence.");
  TL_FIELD(std::optional<CompileRef>, compared_with, "Of the closest lookup.");
  TL_FIELD(std::optional<Seconds>, seconds);
  TL_FIELD(Text, artifact);
};

struct CacheBypass {
  TL_OBJECT(CacheBypass);
  TL_FIELD(Text, cache);
  TL_FIELD(Text, reason);
  TL_FIELD(std::vector<CompileRef>, compiles);
  TL_FIELD(Text, artifact);
};

struct CacheRequest {
  TL_OBJECT(CacheRequest, "Counts lookups, and explains misses: with `against`, by the other log.");
  TL_INLINE(Paging, paging);
};

struct Cache {
  TL_OBJECT(Cache);
  TL_FIELD(CacheCounts, fx_graph);
  TL_FIELD(CacheCounts, aot_autograd);
  TL_FIELD(std::vector<CacheUse>, caches);
  TL_FIELD(std::vector<CacheMiss>, misses,
           "Of the FX graph cache. This is the list that is paged.");
  TL_FIELD(std::vector<CacheMiss>, other_misses, "Where the FX graph cache does not explain them.");
  TL_FIELD(std::vector<CacheBypass>, bypasses);
  TL_FIELD(Texts, notes);
  TL_FIELD(Omitted<Page>, page);
  TL_FIELD(Omitted<Gap>, not_logged);
};

Result<Cache> answer(const CacheRequest& request, const Context& context);

CacheMiss describe_miss(const tlview::CacheMiss& miss);

}  // namespace tlview::api
