#pragma once

#include "analysis/summary/overview.h"
#include "api/common/objects.h"

namespace tlview::api {

struct Root {
  TL_OBJECT(Root, "A finding that follows from no other.");
  TL_FIELD(Text, rule);
  TL_FIELD(Severity, severity, "What needs no action is `info`.");
  TL_FIELD(Text, message);
  TL_FIELD(Place, user_place, "The nearest line that the user can edit.");
  TL_FIELD(Place, inside, "Where it happened, if that is not in the user's code.");
  TL_FIELD(std::vector<Remedy>, remedies, "Best first.");
  TL_FIELD(Texts, leads_to, "The messages of its consequences, which go when it does.");
  TL_FIELD(std::optional<Seconds>, seconds, "Of compiling.");
  TL_FIELD(std::optional<Seconds>, step_seconds, "Spent on it in each step, by a profile.");
  TL_FIELD(Texts, compiles, "Their keys.");
};

struct RootsRequest {
  TL_OBJECT(RootsRequest, "Gives the summary's root causes alone, worst first.");
  TL_INLINE(Paging, paging);
};

struct Roots {
  TL_OBJECT(Roots);
  TL_FIELD(Text, verdict);
  TL_FIELD(bool, healthy);
  TL_FIELD(std::vector<Root>, findings);
  TL_FIELD(TextOrNull, torch_version);
  TL_FIELD(Counts, counts);
  TL_FIELD(Texts, compiled, "What came of each function that the user compiled.");
  TL_FIELD(Omitted<Texts>, processes, "Their labels, if the log has several.");
  TL_FIELD(Texts, notes, "What this log cannot tell, and the switch that would record it.");
  TL_FIELD(Omitted<Page>, page);
};

Result<Roots> answer(const RootsRequest& request, const Context& context);

}  // namespace tlview::api
