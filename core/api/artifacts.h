#pragma once

#include <array>
#include <span>

#include "api/common/objects.h"

namespace tlview::api {

inline constexpr std::array kLanguages = {"python", "cpp", "json", "guards", "text"};
inline constexpr std::array kChecksums = {"ok", "wrong", "none"};

struct PieceRef {
  TL_OBJECT(PieceRef);
  TL_FIELD(Text, id);
  TL_FIELD(Text, title);
};

struct Artifact {
  TL_OBJECT(Artifact, "A payload of the log: a graph, generated code, guards or the like.");
  TL_FIELD(Text, name);
  TL_FIELD(Text, kind, "The name without directory, number and extension.");
  TL_FIELD(TextOrNull, compile_id);
  TL_FIELD(TextOrNull, compile, "The compile's key.");
  TL_FIELD(std::optional<uint32_t>, attempt);
  TL_FIELD(uint64_t, size);
  TL_FIELD(Text, stage, "`Dynamo`, `AOTAutograd`, `Inductor` and so on.");
  TL_FIELD(TextOrNull, description, "Null for a kind that tlview does not know.");
  TL_FIELD(OneOf<kLanguages>, language);
  TL_FIELD(bool, is_graph, "It is a printed FX graph, which can be drawn.");
  TL_FIELD(Text, file, "Where its record is in the log, with `line`.");
  TL_FIELD(uint32_t, line);
  TL_FIELD(Omitted<PieceRef>, piece, "Only if it belongs to a piece of its compile's graph.");
};

struct ArtifactsRequest {
  TL_OBJECT(ArtifactsRequest, "Lists the artifacts, in log order.");
  TL_INLINE(Paging, paging);
};

struct Artifacts {
  TL_OBJECT(Artifacts);
  TL_FIELD(std::vector<Artifact>, artifacts);
  TL_FIELD(Omitted<Page>, page);
  TL_FIELD(Omitted<Gap>, not_logged);
};

struct ArtifactRequest {
  TL_OBJECT(ArtifactRequest, "Describes one artifact, and checks its payload.");
  TL_FIELD(Text, name, "As tlview or as tlparse spells it.");
  TL_OPTIONAL(bool, with_text);
};

struct ArtifactDetail {
  TL_OBJECT(ArtifactDetail);
  TL_INLINE(Artifact, artifact);
  TL_FIELD(OneOf<kChecksums>, checksum);
  TL_FIELD(Omitted<Text>, text);
};

struct PayloadRequest {
  TL_OBJECT(PayloadRequest, "Gives an artifact, byte for byte.");
  TL_FIELD(Text, name);
};

struct ExcerptRequest {
  TL_OBJECT(ExcerptRequest,
            "Gives lines of an artifact, or of a file of the log. `from` is one less than the "
            "first's number.");
  TL_FIELD(Text, name);
  TL_INLINE(Paging, paging);
};

struct Excerpt {
  TL_OBJECT(Excerpt);
  TL_FIELD(Text, name);
  TL_FIELD(TextOrNull, description, "Of its kind.");
  TL_FIELD(Texts, lines);
  TL_FIELD(Omitted<Page>, page);
};

Result<Excerpt> answer(const ExcerptRequest& request, const Context& context);
Result<Artifacts> answer(const ArtifactsRequest& request, const Context& context);
Result<ArtifactDetail> answer(const ArtifactRequest& request, const Context& context);
Result<std::string> answer(const PayloadRequest& request, const Context& context);

// Without its piece.
Artifact describe_artifact(const tlview::Artifact& artifact);
// With theirs. They must be of these processes.
std::vector<Artifact> describe_artifacts(std::span<const tlview::Artifact> artifacts,
                                         const Processes& processes);

}  // namespace tlview::api
