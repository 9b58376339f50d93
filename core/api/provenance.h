#pragma once

#include <array>

#include "analysis/provenance/provenance.h"
#include "api/common/objects.h"

namespace tlview::api {

inline constexpr std::array kCodeLanguages = {"python", "cpp"};

struct Kernel {
  TL_OBJECT(Kernel);
  TL_FIELD(Text, name);
  TL_FIELD(std::optional<uint32_t>, handle, "Tells the calls of one kernel apart.");
  TL_FIELD(std::vector<uint32_t>, calls, "Lines of the code, from 1, as is `definition`.");
  TL_FIELD(std::optional<uint32_t>, definition);
  TL_FIELD(Texts, ops);
  TL_FIELD(Texts, nodes);
  TL_FIELD(Frames, sources);
};

struct InductorOutput {
  TL_OBJECT(InductorOutput, "One run of Inductor, with the names of its artifacts.");
  TL_FIELD(std::optional<CompileRef>, compile);
  TL_FIELD(TextOrNull, pass, "`forward`, `backward` or `inference`.");
  TL_FIELD(OneOf<kCodeLanguages>, language);
  TL_FIELD(TextOrNull, pre_grad);
  TL_FIELD(TextOrNull, post_grad);
  TL_FIELD(Text, code);
};

struct ListedOutput {
  TL_OBJECT(ListedOutput, "The fields after `code` are there if kernels were asked for.");
  TL_INLINE(InductorOutput, output);
  TL_FIELD(Omitted<bool>, has_node_map);
  TL_FIELD(Omitted<std::vector<Kernel>>, kernels);
  TL_FIELD(Omitted<Texts>, notes);
};

struct ProvenanceRequest {
  TL_OBJECT(ProvenanceRequest, "Lists the code that Inductor generated.");
  TL_OPTIONAL(Text, compile);
  TL_OPTIONAL(bool, with_kernels);
  TL_INLINE(Paging, paging);
};

struct Provenance {
  TL_OBJECT(Provenance);
  TL_FIELD(std::vector<ListedOutput>, outputs);
  TL_FIELD(Texts, notes);
  TL_FIELD(Omitted<Page>, page);
};

struct ProvenanceStrandsRequest {
  TL_OBJECT(ProvenanceStrandsRequest, "Relates generated code to its graphs and to the source.");
  TL_FIELD(Text, code, "The artifact's name.");
};

struct TracedOutput {
  TL_OBJECT(TracedOutput);
  TL_INLINE(InductorOutput, output);
  TL_FIELD(bool, has_node_map);
  TL_FIELD(std::vector<Kernel>, kernels);
  TL_FIELD(Texts, notes);
  TL_FIELD(Frames, sources);
  TL_FIELD(std::vector<Strand>, strands);
};

Result<Provenance> answer(const ProvenanceRequest& request, const Context& context);
Result<TracedOutput> answer(const ProvenanceStrandsRequest& request, const Context& context);

}  // namespace tlview::api
