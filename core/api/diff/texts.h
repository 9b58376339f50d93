#pragma once

#include <variant>

#include "api/artifacts.h"
#include "api/common/version.h"

namespace tlview::api {

struct DiffLine {
  TL_OBJECT(DiffLine);
  TL_FIELD(uint32_t, line);
  TL_FIELD(Text, text);
};

struct LinePair {
  TL_OBJECT(LinePair);
  TL_FIELD(std::optional<DiffLine>, was);
  TL_FIELD(std::optional<DiffLine>, now);
  TL_FIELD(bool, differs);
};

struct SkippedLines {
  TL_OBJECT(SkippedLines, "Equal lines that are far from any change.");
  TL_FIELD(uint64_t, skipped);
};

using DiffRow = std::variant<LinePair, SkippedLines>;

struct DiffStyle {
  TL_OBJECT(DiffStyle, "How texts are compared.");
  TL_OPTIONAL(bool, raw, "Keeps addresses, paths, hashes and generated names.");
  TL_FIELD(Omitted<uint64_t>, context, "The lines to show around a change. By default 3.");
};

struct ArtifactDiffRequest {
  TL_OBJECT(ArtifactDiffRequest, "Compares two artifacts, line against line.");
  TL_FIELD(Text, was);
  TL_FIELD(Text, now);
  TL_INLINE(DiffStyle, style);
};

struct ArtifactDiff {
  TL_OBJECT(ArtifactDiff);
  TL_FIELD(Artifact, was);
  TL_FIELD(Artifact, now);
  TL_FIELD(uint64_t, removed);
  TL_FIELD(uint64_t, added);
  TL_FIELD(std::vector<DiffRow>, rows);
};

struct StageDiff {
  TL_OBJECT(StageDiff);
  TL_INLINE(Version, version);
  TL_INLINE(ArtifactDiff, lines);
};

struct StagePair {
  TL_OBJECT(StagePair, "One product of the pipeline, by the names of its artifacts.");
  TL_FIELD(Text, name);
  TL_FIELD(Text, stage);
  TL_FIELD(TextOrNull, was);
  TL_FIELD(TextOrNull, now);
  TL_FIELD(std::optional<bool>, differs, "Null if one side lacks it.");
  TL_FIELD(Omitted<StageDiff>, diff);
};

struct CompileDiffRequest {
  TL_OBJECT(CompileDiffRequest, "Compares two compiles, stage by stage.");
  TL_OPTIONAL(Text, was,
              "By default the counterpart on the earlier side; with no such side, the passes.");
  TL_FIELD(Text, now);
  TL_FIELD(Omitted<DiffStyle>, diffs,
           "Adds the `diff` of the first stage that differs, or of each pass.");
};

struct CompileDiff {
  TL_OBJECT(CompileDiff);
  TL_FIELD(std::optional<CompileRef>, was);
  TL_FIELD(CompileRef, now);
  TL_FIELD(std::vector<StagePair>, stages);
};

Result<ArtifactDiff> answer(const ArtifactDiffRequest& request, const Context& context);
Result<CompileDiff> answer(const CompileDiffRequest& request, const Context& context);

}  // namespace tlview::api
