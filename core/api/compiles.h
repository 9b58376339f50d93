#pragma once

#include "analysis/artifacts/links.h"
#include "api/artifacts.h"

namespace tlview::api {

struct ListedCompile {
  TL_OBJECT(ListedCompile);
  TL_INLINE(CompileRef, compile);
  TL_FIELD(Place, place);
  TL_FIELD(std::vector<LoggedLink>, links);
};

struct StackNode {
  TL_OBJECT(StackNode, "A run of frames with no branch in it.");
  TL_FIELD(uint64_t, depth);
  TL_FIELD(Frames, frames);
  TL_FIELD(std::vector<size_t>, compiles,
           "Those that its last frame started, by place in the whole list.");
};

struct CompilesRequest {
  TL_OBJECT(CompilesRequest, "Lists the compiles, in log order.");
  TL_INLINE(Paging, paging);
};

struct Compiles {
  TL_OBJECT(Compiles);
  TL_FIELD(std::vector<ListedCompile>, compiles);
  TL_FIELD(std::vector<StackNode>, tree,
           "In pre-order. A last root has the compiles with no stack.");
  TL_FIELD(Omitted<Page>, page);
  TL_FIELD(Omitted<Gap>, not_logged);
};

struct Attempt {
  TL_OBJECT(Attempt);
  TL_FIELD(uint32_t, number);
  TL_FIELD(Text, label, "Such as `0/1_1`.");
  TL_FIELD(Texts, restart_reasons, "Why Dynamo threw it away. Empty for the one that it kept.");
  TL_FIELD(std::vector<Artifact>, artifacts, "In the order of the pipeline.");
};

struct TensorInput {
  TL_OBJECT(TensorInput);
  TL_FIELD(Text, source);
  TL_FIELD(Text, dtype);
  TL_FIELD(Text, device);
  TL_FIELD(Texts, size);
  TL_FIELD(Texts, stride);
  TL_FIELD(bool, requires_grad);
  TL_FIELD(bool, is_parameter);
};

struct Highlight {
  TL_OBJECT(Highlight, "A metric that is worth a glance, worded and formatted.");
  TL_FIELD(Text, label);
  TL_FIELD(Text, value);
};

struct MetricsRecord {
  TL_OBJECT(MetricsRecord);
  TL_FIELD(Text, kind);
  TL_FIELD(std::vector<Binding>, fields, "All that are not null.");
};

struct CompileRequest {
  TL_OBJECT(CompileRequest, "Describes one compile.");
  TL_FIELD(Text, key);
};

struct CompileDetail {
  TL_OBJECT(CompileDetail);
  TL_INLINE(ListedCompile, listed);
  TL_FIELD(Text, message, "The outcome as a sentence.");
  TL_FIELD(Frames, stack);
  TL_FIELD(std::vector<Attempt>, attempts);
  TL_FIELD(std::vector<TensorInput>, inputs);
  TL_FIELD(std::vector<Highlight>, highlights);
  TL_FIELD(std::vector<MetricsRecord>, metrics);
  TL_FIELD(std::vector<Finding>, findings, "Those that involve it.");
  TL_FIELD(std::vector<CompileRef>, siblings, "Every compile of its function, with itself.");
};

Result<Compiles> answer(const CompilesRequest& request, const Context& context);
Result<CompileDetail> answer(const CompileRequest& request, const Context& context);

}  // namespace tlview::api
