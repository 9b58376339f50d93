#pragma once

#include "analysis/ops/calls.h"
#include "api/ops/lazy_graphs.h"
#include "api/ops/metrics.h"

namespace tlview::api {

struct CppCaller {
  TL_OBJECT(CppCaller, "A C++ function that is responsible for calls.");
  TL_FIELD(Text, function);
  TL_FIELD(Text, symbol);
  TL_FIELD(uint64_t, count);
};

struct CallingLine {
  TL_OBJECT(CallingLine);
  TL_FIELD(Text, id);
  TL_FIELD(Place, place);
  TL_FIELD(uint64_t, count);
  TL_INLINE(CallCounts, counts);
  TL_FIELD(std::vector<CppCaller>, callers);
};

struct Op {
  TL_OBJECT(Op);
  TL_FIELD(Text, name);
  TL_FIELD(uint64_t, count);
  TL_FIELD(OpCalls::Source, source, "What `count` counts: calls, a counter, or nodes of graphs.");
  TL_FIELD(bool, is_fallback);
  TL_INLINE(CallCounts, counts);
  TL_FIELD(uint64_t, line_count);
  TL_FIELD(Omitted<std::vector<CallingLine>>, lines, "A `brief` answer has none.");
};

struct ValueCount {
  TL_OBJECT(ValueCount);
  TL_FIELD(Text, value);
  TL_FIELD(uint64_t, count);
};

struct Commonest {
  TL_OBJECT(Commonest);
  TL_FIELD(uint64_t, distinct);
  TL_FIELD(std::vector<ValueCount>, values);
};

struct StackFrame {
  TL_OBJECT(StackFrame);
  TL_INLINE(Frame, frame);
  TL_FIELD(bool, is_folded);
  TL_FIELD(bool, is_caller);
};

struct MergedStack {
  TL_OBJECT(MergedStack, "The calls that came by one way.");
  TL_FIELD(uint64_t, count);
  TL_FIELD(CppFrames::Caller::Language, language);
  TL_FIELD(std::optional<Text>, caller);
  TL_FIELD(bool, is_backward);
  TL_FIELD(TextOrNull, error, "The message that it was printed with.");
  TL_FIELD(uint32_t, line);
  TL_FIELD(Commonest, shapes);
  TL_FIELD(Commonest, devices);
  TL_FIELD(Commonest, threads);
  TL_FIELD(std::vector<StackFrame>, stack, "Outermost first, Python above C++.");
};

struct OpsRequest {
  TL_OBJECT(OpsRequest, "Lists the operators and the lines that call them, commonest first.");
  TL_OPTIONAL(Text, op, "A whole name, or what Python calls it.");
  TL_OPTIONAL(bool, brief);
  TL_OPTIONAL(Paging, lines, "Which of each operator's lines to give.");
  TL_OPTIONAL(bool, with_graphs, "Adds `graphs` and `metrics`.");
  TL_FIELD(Omitted<Paging>, stacks, "Adds these of the `stacks`.");
  TL_INLINE(Paging, paging);
};

struct Ops {
  TL_OBJECT(Ops);
  TL_FIELD(Text, verdict);
  TL_FIELD(std::vector<Op>, ops);
  TL_FIELD(Texts, notes);
  TL_FIELD(Omitted<LazyGraphs>, graphs);
  TL_FIELD(Omitted<Metrics>, metrics);
  TL_FIELD(Omitted<std::vector<MergedStack>>, stacks);
  TL_FIELD(Omitted<Page>, page);
};

struct OpStacksRequest {
  TL_OBJECT(OpStacksRequest, "Lists the stacks of calls, commonest first.");
  TL_OPTIONAL(Text, op);
  TL_OPTIONAL(Text, line, "A calling line's `id`.");
  TL_OPTIONAL(Text, caller, "A C++ function, or `python`.");
  TL_INLINE(Paging, paging);
};

struct OpStacks {
  TL_OBJECT(OpStacks);
  TL_FIELD(std::vector<MergedStack>, stacks);
  TL_FIELD(Page, page);
};

struct FoldedStacksRequest {
  TL_OBJECT(FoldedStacksRequest, "Gives a line for each stack, as flamegraph.pl reads them.");
  TL_OPTIONAL(Text, op);
  TL_OPTIONAL(bool, bottom_up);
  TL_OPTIONAL(bool, all_frames);
};

struct FlameBar {
  TL_OBJECT(FlameBar, "Those above the root span the whole width.");
  TL_FIELD(uint32_t, id);
  TL_FIELD(Text, label);
  TL_FIELD(uint32_t, depth);
  TL_FIELD(uint64_t, start);
  TL_FIELD(uint64_t, count);
  TL_FIELD(std::optional<uint64_t>, frame,
           "An index into `frames`. Null for an operator, and for all calls.");
};

struct OpFlameRequest {
  TL_OBJECT(OpFlameRequest, "Gives the bars of a flame graph of calls.");
  TL_INLINE(FoldedStacksRequest, stacks);
  TL_OPTIONAL(uint64_t, root, "The `id` of the bar to fill the width with.");
};

struct OpFlame {
  TL_OBJECT(OpFlame);
  TL_FIELD(uint32_t, root);
  TL_FIELD(std::vector<FlameBar>, bars);
  TL_FIELD(Frames, frames);
};

Result<Ops> answer(const OpsRequest& request, const Context& context);
Result<OpStacks> answer(const OpStacksRequest& request, const Context& context);
Result<OpFlame> answer(const OpFlameRequest& request, const Context& context);
Result<std::string> answer(const FoldedStacksRequest& request, const Context& context);

}  // namespace tlview::api
