#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.h"
#include "store/facts.h"
#include "store/log.h"

// A digest is the index and the facts, each field under its name; docs/reference/ranks.md describes
// the file. Fields may be added: one that is absent is empty. Any other change needs a new version.
namespace tlview::digest {

constexpr std::string_view kHeaderKey = "tlview_digest";
constexpr int64_t kVersion = 2;

struct KeptType {
  TL_OBJECT(KeptType);
  TL_FIELD(std::string_view, kind);
  TL_FIELD(std::string_view, name);
  TL_FIELD(bool, is_artifact);
  TL_FIELD(bool, claims_json);

  auto operator<=>(const KeptType&) const = default;
};

struct KeptRecord {
  TL_OBJECT(KeptRecord);
  TL_FIELD(uint32_t, type);
  TL_FIELD(uint16_t, attempt);
  // Records are stored by compile. This counts how often the log had gone back to an earlier one,
  // which is enough to put them in order again.
  TL_FIELD(uint32_t, lap);
  TL_INLINE(RecordFacts, facts);
};

struct KeptCompile {
  TL_OBJECT(KeptCompile);
  TL_INLINE(Compile, compile);
  TL_INLINE(CompileFacts, facts);
  TL_FIELD(std::vector<KeptRecord>, index);
};

struct KeptFile {
  TL_OBJECT(KeptFile);
  TL_FIELD(std::string_view, name);
  TL_FIELD(std::string_view, format);
  TL_FIELD(uint64_t, bytes);
  TL_FIELD(uint64_t, lines);
  TL_FIELD(uint64_t, problem_count);
  TL_FIELD(std::vector<Problem>, problems);
};

struct KeptProcess {
  TL_OBJECT(KeptProcess);
  TL_FIELD(uint64_t, pid);
  TL_FIELD(std::optional<uint32_t>, rank);
  TL_FIELD(bool, is_forked);
  TL_FIELD(std::string, start);
  TL_FIELD(std::string, identity);
  TL_FIELD(std::string_view, torch_version);
  TL_FIELD(std::vector<std::string_view>, topics);
  TL_FIELD(std::vector<std::string_view>, source_files);
  TL_FIELD(uint64_t, record_count);
  TL_FIELD(std::vector<std::string_view>, holds);  // see digest_contents
  TL_INLINE(ProcessFacts, facts);
  TL_FIELD(std::vector<KeptCompile>, compiles);
  TL_FIELD(std::vector<KeptRecord>, index);  // of no compile
  TL_FIELD(std::vector<Alert>, alerts);
};

// A line of the digest, but for the strings and stacks that it is the first to use.
struct Entry {
  TL_OBJECT(Entry);
  TL_FIELD(std::vector<KeptType>, types);  // numbered on from those of the lines before
  TL_FIELD(std::vector<KeptFile>, files);
  TL_FIELD(std::vector<KeptProcess>, processes);  // of the last file before them
};

constexpr auto kTopicNames = std::to_array<std::pair<Topic, std::string_view>>({
    {Topic::kCompiles, "compiles"},
    {Topic::kBreaks, "breaks"},
    {Topic::kRecompiles, "recompiles"},
    {Topic::kFailures, "failures"},
    {Topic::kGuards, "guards"},
    {Topic::kShapes, "shapes"},
    {Topic::kCache, "cache"},
    {Topic::kMetrics, "metrics"},
});

}  // namespace tlview::digest
