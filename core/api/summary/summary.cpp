#include <algorithm>

#include "analysis/breaks/breaks.h"
#include "analysis/common/digests.h"
#include "analysis/pieces/pieces.h"
#include "analysis/problems/problems.h"
#include "analysis/summary/findings.h"
#include "analysis/summary/overview.h"
#include "api/common.h"
#include "api/queries.h"
#include "importers/digest/importer.h"
#include "report/markdown.h"

namespace tlview {
namespace {

Json describe_problem(const InputProblem& each) {
  return {{"kind", each.problem.kind},
          {"file", each.input->name},
          {"line", each.problem.line != 0 ? Json(each.problem.line) : Json()},
          {"message", each.problem.message}};
}

Json describe_problems(const Request& request) {
  Problems problems = find_problems(request.analyses.log());
  if (request.flag("verify")) verify_checksums(request.analyses.processes(), problems);
  return {{"problems", to_array(problems.first, describe_problem)},
          {"problem_count", problems.count}};
}

bool is_log(const Input& input) { return !input.format.empty() && input.format != digest::kFormat; }

Json describe_files(const Log& log) {
  Json files = Json::array();
  for (const Input& input : log.inputs) {
    if (!is_log(input)) continue;
    files.push_back({{"name", input.name},
                     {"bytes", input.bytes},
                     {"lines", input.lines},
                     {"digest", text_or_null(input.digest != nullptr ? input.digest->name : "")}});
  }
  return files;
}

Json facets_of(const Processes& processes) {
  Json names = Json::array();
  for (size_t index = 0; index < names_of(Facet{}).size(); ++index) {
    if (any_has(processes, static_cast<Facet>(index))) names.push_back(names_of(Facet{})[index]);
  }
  return names;
}

Json describe_process(const Process* process) {
  return {{"label", process->label},
          {"rank", or_null(process->rank)},
          {"pid", process->pid},
          {"compiles", process->compiles.size()},
          {"has", facets_of({process})}};
}

Json describe_attachments(const Processes& processes) {
  Json links = Json::array();
  Json dumped = Json::array();
  for (const Process* process : processes) {
    for (const LoggedLink& link : find_links(*process, nullptr)) links.push_back(to_json(link));
    for (const auto& [file, artifact] : find_dumped_files(*process))
      dumped.push_back({{"file", file}, {"process", process->label}, {"artifact", artifact.name}});
  }
  return {{"links", std::move(links)}, {"dumped_files", std::move(dumped)}};
}

}  // namespace

Result<Json> query_problems(const Request& request) { return describe_problems(request); }

// What was read, without the cost of finding what is wrong in it.
Result<Json> query_contents(const Request& request) {
  return Json{{"files", describe_files(request.analyses.log())},
              {"processes", to_array(request.analyses.processes(), describe_process)}};
}

Result<std::string> read_markdown(const Request& request) {
  return markdown_report(request.analyses);
}

// A piece of one of the summary's files, unpacked. Past its end the piece is empty.
Result<std::string> read_file_text(const Request& request) {
  constexpr uint64_t kPieceBytes = uint64_t{8} << 20U;
  uint64_t number = 0;
  for (const Input& input : request.analyses.log().inputs) {
    if (!is_log(input) || number++ != request.count("file", 0)) continue;
    const uint64_t from = std::min(request.count("from", 0), input.bytes);
    const uint64_t size = std::min(request.count("size", kPieceBytes), input.bytes - from);
    return input.read(from, static_cast<size_t>(std::min(size, kPieceBytes)));
  }
  return Error{"This log has no such file."};
}

Result<Json> query_summary(const Request& request) {
  Analyses& analyses = request.analyses;
  const Overview overview = make_overview(analyses);
  const std::vector<Gap> gaps = find_gaps(analyses);
  const auto if_logged = [&](std::string_view view, size_t count) {
    return std::ranges::count(gaps, view, &Gap::view) == 0 ? Json(count) : Json();
  };
  Json summary = {
      {"format", analyses.processes().front()->input->format},
      {"has", facets_of(analyses.processes())},
      {"fingerprint", analyses.log().fingerprint()},
      {"files", describe_files(analyses.log())},
      {"processes", to_array(analyses.log().processes,
                             [](const auto& each) { return describe_process(each.get()); })},
      {"torch_version", text_or_null(overview.torch_version)},
      {"verdict", overview.verdict},
      {"healthy", overview.healthy},
      {"findings", to_array(analyses.get<collect_findings>())},
      {"counts",
       {{"compiles", overview.compiles},
        {"functions", overview.functions},
        {"graph_breaks", if_logged("breaks", overview.graph_breaks)},
        {"break_sites", if_logged("breaks", analyses.get<find_breaks>().size())},
        {"recompiles", if_logged("recompiles", overview.recompiles)},
        {"failures", if_logged("failures", overview.failures)},
        {"artifacts", overview.artifacts},
        {"records", overview.records}}},
      {"compile_seconds", seconds_or_null(overview.compile_seconds)},
      {"compile_ids", overview.compile_ids},
      {"has_digests", has_digests(analyses.processes())},
      {"has_ops", analyses.has(Facet::kOps)},
      {"has_export", overview.has_export},
      {"has_pieces", has_pieces(analyses.processes())},
      {"not_logged", to_array(gaps)},
      {"notes", overview.notes}};
  summary.update(describe_attachments(analyses.processes()));
  summary.update(describe_problems(request));
  return summary;
}

}  // namespace tlview
