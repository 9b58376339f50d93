#pragma once

#include "analysis/breaks/breaks.h"
#include "analysis/cache/misses.h"
#include "analysis/recompiles/recompiles.h"
#include "base/json.h"

// The entries of lists that a comparison of two runs repeats.
namespace tlview {

Json to_json(const BreakSite& site);
Json to_json(const Recompile& recompile);
Json to_json(const CacheMiss& miss);
Json to_json(const CacheTotals& totals);

}  // namespace tlview
