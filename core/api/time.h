#pragma once

#include "api/common/objects.h"

namespace tlview::api {

struct TimeShare {
  TL_OBJECT(TimeShare);
  TL_FIELD(Seconds, seconds);
  TL_FIELD(Seconds, forward_seconds);
  TL_FIELD(Seconds, backward_seconds);
};

struct FunctionTime {
  TL_OBJECT(FunctionTime);
  TL_FIELD(Text, title);
  TL_FIELD(Place, place);
  TL_FIELD(std::vector<CompileRef>, compiles);
  TL_INLINE(TimeShare, time);
};

struct PhaseTime {
  TL_OBJECT(PhaseTime);
  TL_FIELD(Text, name);
  TL_FIELD(Text, description);
  TL_INLINE(TimeShare, time);
};

struct PassTime {
  TL_OBJECT(PassTime, "A timed step's own time, without the steps inside it.");
  TL_FIELD(Text, name);
  TL_FIELD(Text, phase);
  TL_FIELD(uint64_t, count);
  TL_INLINE(TimeShare, time);
};

struct TimeRequest {
  TL_OBJECT(TimeRequest, "Tells where the compile time went.");
};

struct Time {
  TL_OBJECT(Time, "Each list is costliest first. Functions and phases both add up to `seconds`.");
  TL_INLINE(TimeShare, time);
  TL_FIELD(std::vector<FunctionTime>, functions);
  TL_FIELD(std::vector<PhaseTime>, phases);
  TL_FIELD(std::vector<PassTime>, passes);
  TL_FIELD(uint64_t, spans, "Of the flame chart. 0 if the log has no timing events.");
  TL_FIELD(Texts, notes);
  TL_FIELD(Omitted<Gap>, not_logged);
};

struct Bar {
  TL_OBJECT(Bar, "A bar of the flame chart. Times are since the process's first span.");
  TL_FIELD(uint32_t, depth);
  TL_FIELD(Seconds, start);
  TL_FIELD(Seconds, end);
  TL_FIELD(Text, name);
  TL_FIELD(Text, phase);
  TL_FIELD(TextOrNull, compile, "The compile's key.");
  TL_FIELD(TextOrNull, title, "The function, on the outermost bar of a compile.");
  TL_FIELD(uint64_t, count, "More than 1 where spans narrower than a pixel were merged.");
  TL_FIELD(bool, unfinished);
};

struct TimelineRequest {
  TL_OBJECT(TimelineRequest,
            "Gives the bars of a window: by default everything, or else `compile`.");
  TL_FIELD(Omitted<double>, width, "In pixels.");
  TL_FIELD(Omitted<double>, start);
  TL_FIELD(Omitted<double>, end);
  TL_OPTIONAL(Text, compile);
  TL_OPTIONAL(bool, keep_idle, "Keeps the time between compiles.");
};

struct Timeline {
  TL_OBJECT(Timeline);
  TL_FIELD(Text, process, "The first of those selected that has spans.");
  TL_FIELD(Seconds, seconds, "Of the whole timeline.");
  TL_FIELD(uint32_t, depth);
  TL_FIELD(Texts, phases, "Every phase's name, in a fixed order to take colours from.");
  TL_FIELD(Seconds, start);
  TL_FIELD(Seconds, end);
  TL_FIELD(std::vector<Bar>, bars);
};

struct TraceEventsRequest {
  TL_OBJECT(TraceEventsRequest, "Gives the timeline as a file that Perfetto opens.");
};

Result<Time> answer(const TimeRequest& request, const Context& context);
Result<Timeline> answer(const TimelineRequest& request, const Context& context);
Result<std::string> answer(const TraceEventsRequest& request, const Context& context);

}  // namespace tlview::api
