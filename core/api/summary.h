#pragma once

#include <array>

#include "analysis/artifacts/links.h"
#include "analysis/summary/overview.h"
#include "api/common/objects.h"
#include "api/privacy/copy.h"

namespace tlview::api {

inline constexpr std::array kFormats = {"torch_trace", "torch_logs", "comm_debug",
                                        "op_trace",    "xla",        "profile"};

struct Problem {
  TL_OBJECT(Problem, "Something that is wrong with the log itself.");
  TL_FIELD(Text, kind);
  TL_FIELD(Text, file);
  TL_FIELD(std::optional<uint32_t>, line, "Null for a problem with the file as a whole.");
  TL_FIELD(Text, message);
};

struct ProblemsRequest {
  TL_OBJECT(ProblemsRequest, "Lists the damage to the log.");
  TL_OPTIONAL(bool, verify, "Reads every payload, to check its checksum.");
};

struct Problems {
  TL_OBJECT(Problems);
  TL_FIELD(std::vector<Problem>, problems, "The first thousand.");
  TL_FIELD(uint64_t, problem_count);
};

struct LogFile {
  TL_OBJECT(LogFile);
  TL_FIELD(Text, name);
  TL_FIELD(uint64_t, bytes);
  TL_FIELD(uint64_t, lines);
  TL_FIELD(TextOrNull, digest, "Names the one that was given in place of the file.");
  TL_FIELD(bool, is_console, "`lines` numbers these among themselves, if there are any.");
};

struct LogProcess {
  TL_OBJECT(LogProcess);
  TL_FIELD(Text, label);
  TL_FIELD(std::optional<uint32_t>, rank);
  TL_FIELD(uint64_t, pid);
  TL_FIELD(uint64_t, compiles);
  TL_FIELD(std::vector<Facet>, has);
};

struct ContentsRequest {
  TL_OBJECT(ContentsRequest,
            "Tells what was read, without the cost of finding what is wrong in it.");
};

struct Contents {
  TL_OBJECT(Contents);
  TL_FIELD(std::vector<LogFile>, files);
  TL_FIELD(std::vector<LogProcess>, processes);
};

struct DumpedFile {
  TL_OBJECT(DumpedFile, "The artifact with the source of a file such as `<eval_with_key>.7`.");
  TL_FIELD(Text, file);
  TL_FIELD(Text, process);
  TL_FIELD(Text, artifact);
};

struct SummaryRequest {
  TL_OBJECT(SummaryRequest, "Says what is wrong. The findings are what is paged.");
  TL_INLINE(ProblemsRequest, damage);
  TL_INLINE(Paging, paging);
  TL_OPTIONAL(bool, own_remedies, "A consequence has its own remedies after that of its root.");
};

struct Summary {
  TL_OBJECT(Summary);
  TL_FIELD(OneOf<kFormats>, format, "That of the leading process.");
  TL_FIELD(std::vector<Facet>, has, "What kinds of thing the log holds.");
  TL_FIELD(Text, fingerprint, "The same for a log however it was packed or named.");
  TL_FIELD(Omitted<RedactedCopy>, redacted, "Only for a copy that tlview redacted.");
  TL_INLINE(Contents, contents);
  TL_FIELD(TextOrNull, torch_version);
  TL_FIELD(Text, verdict, "One sentence on the whole log.");
  TL_FIELD(bool, healthy);
  TL_FIELD(std::vector<Finding>, findings, "Worst first, with the consequences among them.");
  TL_FIELD(std::vector<CompiledFunction>, compiled, "The first 50. Console output has none.");
  TL_FIELD(Counts, counts);
  TL_FIELD(std::optional<Seconds>, compile_seconds);
  TL_FIELD(Texts, compile_ids);
  TL_FIELD(bool, has_digests, "Some of its processes are known only through a digest.");
  TL_FIELD(bool, has_ops, "It has calls of operators, lazy graphs or C++ stack traces.");
  TL_FIELD(bool, has_export);
  TL_FIELD(bool, has_pieces);
  TL_FIELD(Texts, empty_views, "Those of the page for which there is no record.");
  TL_FIELD(std::vector<Gap>, not_logged);
  TL_FIELD(Texts, notes, "What this log cannot tell, and the switch that would record it.");
  TL_FIELD(std::vector<LoggedLink>, links, "Those of no compile.");
  TL_FIELD(std::vector<DumpedFile>, dumped_files);
  TL_INLINE(Problems, damage);
  TL_FIELD(Omitted<Page>, page);
};

struct MarkdownRequest {
  TL_OBJECT(MarkdownRequest, "Gives the summary as text for a bug report.");
};

struct FileTextRequest {
  TL_OBJECT(FileTextRequest,
            "Gives up to 8 MB of a file, unpacked. Past its end, that is nothing.");
  TL_OPTIONAL(uint64_t, file, "An index into the summary's files.");
  TL_OPTIONAL(uint64_t, from);
  TL_FIELD(Omitted<uint64_t>, size);
};

Result<Problems> answer(const ProblemsRequest& request, const Context& context);
Result<Contents> answer(const ContentsRequest& request, const Context& context);
Result<Summary> answer(const SummaryRequest& request, const Context& context);
Result<std::string> answer(const MarkdownRequest& request, const Context& context);
Result<std::string> answer(const FileTextRequest& request, const Context& context);

}  // namespace tlview::api
