#include "api/summary.h"

#include <algorithm>

#include "analysis/common/digests.h"
#include "analysis/pieces/pieces.h"
#include "analysis/problems/problems.h"
#include "analysis/summary/findings.h"
#include "analysis/summary/gaps.h"
#include "base/ranges.h"
#include "base/text.h"
#include "report/markdown.h"
#include "store/record_kinds.h"
#include "store/records.h"

namespace tlview::api {
namespace {

Problem describe_problem(const InputProblem& each) {
  return {.kind = each.problem.kind,
          .file = each.input->name,
          .line = only_if(each.problem.line != 0, each.problem.line),
          .message = each.problem.message};
}

bool is_log(const Input& input) { return format_called(input.format) != nullptr; }

std::vector<LogFile> describe_files(const Log& log) {
  std::vector<LogFile> files;
  for (const Input& input : log.inputs) {
    if (!is_log(input)) continue;
    files.push_back({.name = input.name,
                     .bytes = input.bytes,
                     .lines = input.lines,
                     .digest = input.digest != nullptr ? input.digest->name : "",
                     .is_console = input.has(Facet::kConsole)});
  }
  return files;
}

// By records that a digest keeps too. What console output lacks is a gap instead.
Texts find_empty_views(const Processes& processes) {
  Texts views;
  const auto require = [&](std::string view, Patterns patterns) {
    const auto has_none = [&](const Process* each) {
      return each->topics.has(Topic::kMetrics) && find_records(*each, patterns).empty();
    };
    if (std::ranges::all_of(processes, has_none)) views.push_back(std::move(view));
  };
  require("cache", {"*_cache_hit", "*_cache_miss", "*_cache_bypass", "*_cache_hash"});
  require("graphs", {kinds::kOutputGraph});
  require("provenance", {kinds::kRepro, "*_cache_hit", "*_cache_miss", "*_cache_hash"});
  return views;
}

std::vector<Facet> facets_of(const Processes& processes) {
  std::vector<Facet> facets;
  for (size_t index = 0; index < names_of(Facet()).size(); ++index) {
    if (any_has(processes, static_cast<Facet>(index))) facets.push_back(static_cast<Facet>(index));
  }
  return facets;
}

template <typename Pointers>
std::vector<LogProcess> describe_processes(const Pointers& processes) {
  return map_each(processes, [](const auto& process) {
    return LogProcess{.label = process->label,
                      .rank = process->rank,
                      .pid = process->pid,
                      .compiles = process->compiles.size(),
                      .has = facets_of({&*process})};
  });
}

// The source of generated modules.
void add_dumped_files(const Process& process, std::vector<DumpedFile>& files) {
  for (const auto& artifact : list_artifacts(process, find_records(process, {"dump_file*"}))) {
    const RecordType& type = *artifact.record->type;
    if (type.kind == "dump_file")
      files.push_back({after(type.name, "dump_file_"), process.label, artifact.name});
  }
}

}  // namespace

Result<Problems> answer(const ProblemsRequest& request, const Context& context) {
  tlview::Problems problems = find_problems(context.analyses.log());
  if (request.verify) verify_checksums(context.processes(), problems);
  return Problems{.problems = map_each(problems.first, describe_problem),
                  .problem_count = problems.count};
}

Result<Contents> answer(const ContentsRequest& /*request*/, const Context& context) {
  return Contents{describe_files(context.analyses.log()), describe_processes(context.processes())};
}

Result<Summary> answer(const SummaryRequest& request, const Context& context) {
  Analyses& analyses = context.analyses;
  const Overview overview = make_overview(analyses);
  const auto& findings = analyses.get<collect_findings>();
  Summary summary = {
      .format = analyses.processes().front()->input->format,
      .has = facets_of(analyses.processes()),
      .fingerprint = analyses.log().fingerprint(),
      .redacted = describe_copy(analyses.log()),
      .contents = {describe_files(analyses.log()), describe_processes(analyses.log().processes)},
      .torch_version = overview.torch_version,
      .verdict = overview.verdict,
      .healthy = overview.healthy,
      .findings = request.paging.list(findings,
                                      [&](const tlview::Finding& each) {
                                        Finding described = describe_finding(each);
                                        if (request.own_remedies)
                                          append(described.remedies, each.own_remedies);
                                        return described;
                                      }),
      .compiled = overview.compiled,
      .counts = overview.counts,
      .compile_seconds = overview.compile_seconds,
      .compile_ids = overview.compile_ids,
      .has_digests = has_digests(analyses.processes()),
      .has_ops = analyses.has(Facet::kOps),
      .has_export = overview.has_export,
      .has_pieces = has_pieces(analyses.processes()),
      .empty_views = find_empty_views(analyses.processes()),
      .not_logged = find_gaps(analyses),
      .notes = overview.notes,
      .damage = *answer(request.damage, context),
      .page = request.paging.page(findings.size())};
  for (const Gap& gap : summary.not_logged) {
    if (gap.view == "breaks") summary.counts.graph_breaks = summary.counts.break_sites = {};
    if (gap.view == "recompiles") summary.counts.recompiles = {};
    if (gap.view == "failures") summary.counts.failures = {};
  }
  for (const Process* process : analyses.processes()) {
    append(summary.links, find_links(*process, nullptr));
    add_dumped_files(*process, summary.dumped_files);
  }
  return summary;
}

Result<std::string> answer(const MarkdownRequest& /*request*/, const Context& context) {
  return markdown_report(context.analyses);
}

Result<std::string> answer(const FileTextRequest& request, const Context& context) {
  constexpr uint64_t kPieceBytes = uint64_t{8} << 20U;
  for (uint64_t number = 0; const Input& input : context.analyses.log().inputs) {
    if (!is_log(input) || number++ != request.file) continue;
    const uint64_t from = std::min(request.from, input.bytes);
    const uint64_t size = std::min(request.size.value_or(kPieceBytes), input.bytes - from);
    return input.read(from, static_cast<size_t>(std::min(size, kPieceBytes)));
  }
  return not_found("This log has no such file.");
}

}  // namespace tlview::api
