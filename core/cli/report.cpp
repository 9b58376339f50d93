#include "cli/report.h"

#include "base/text.h"
#include "base/wording.h"
#include "cli/files.h"
#include "cli/rendering.h"
#include "cli/terminal.h"

namespace tlview::cli {

void make_printable(Json& json) {
  if (json.is_string()) json = printable(json.get_ref<const std::string&>());
  if (!json.is_structured()) return;
  for (Json& child : json) make_printable(child);
}

std::vector<Option> reading_options(std::vector<Option> own) {
  own.push_back({"--rank", "N", "Look at one rank only"});
  own.push_back({"--strict", "", "Verify every checksum, and exit with 1 if the log is damaged"});
  return own;
}

std::vector<Option> report_options(std::vector<Option> own) {
  own.push_back({"--json", "", "Print one JSON object"});
  return reading_options(std::move(own));
}

Result<OpenLog> OpenLog::open(std::span<const std::string> paths, const Arguments& arguments) {
  if (paths.empty()) {
    return Error{"Name a log, a directory of logs, or - for standard input. See tlview --help"};
  }
  Json shared = {{"verify", arguments.has("--strict")}};
  const Result<std::optional<uint64_t>> rank = arguments.number("--rank");
  if (!rank) return rank.error();
  if (*rank) shared["rank"] = **rank;
  Result<std::unique_ptr<Log>> log = load_paths(paths);
  if (!log) return log.error();
  return OpenLog(Session(std::move(*log)), std::move(shared));
}

Status OpenLog::compare_with(const std::vector<std::string>& paths) {
  constexpr size_t kProblemsShown = 2;
  Result<std::unique_ptr<Log>> other = load_paths(paths);
  if (!other) return other.error();
  const Result<Json> damage =
      session_.compare_with(std::move(*other)).query({{"query", "problems"}});
  if (!damage) return damage.error();
  if ((*damage)["problem_count"] != 0) complain(trim(render_problems(*damage, kProblemsShown)));
  return Done{};
}

Json OpenLog::narrowed(Json request) const {
  request.update(shared_);
  return request;
}

Result<Exit> OpenLog::conclude(std::string_view output, const Json* listed_problems) {
  constexpr size_t kProblemsShown = 5;
  if (const Status written = write_out(output); !written) return written.error();
  const Result<Json> damage =
      listed_problems != nullptr ? *listed_problems : query({{"query", "problems"}});
  if (!damage) return damage.error();
  if ((*damage)["problem_count"] == 0) return Exit::kRead;
  if (listed_problems == nullptr) complain(trim(render_problems(*damage, kProblemsShown)));
  return shared_["verify"] == true ? Exit::kCheckFailed : Exit::kRead;
}

Result<Exit> print_answer(OpenLog& log, const Arguments& arguments, Json answer,
                          const Renderer& render) {
  const Json* listed_problems = answer.contains("problem_count") ? &answer : nullptr;
  if (arguments.has("--json")) return log.conclude(to_text(answer, 1) + '\n', listed_problems);
  make_printable(answer);
  const Json gap = answer.value("not_logged", Json());
  return log.conclude(gap.is_object() ? text_of(gap["message"]) + '\n' : render(answer),
                      listed_problems);
}

Result<Exit> report(OpenLog& log, const Arguments& arguments, Json request,
                    const Renderer& render) {
  Result<Json> answer = log.query(std::move(request));
  if (!answer) return answer.error();
  return print_answer(log, arguments, std::move(*answer), render);
}

Result<Exit> report(const Arguments& arguments, Json request, const Renderer& render) {
  Result<OpenLog> log = OpenLog::open(arguments.operands, arguments);
  if (!log) return log.error();
  return report(*log, arguments, std::move(request), render);
}

Result<Exit> write_content(const Arguments& arguments, Json request) {
  if (arguments.has("--json"))
    return Error{"--json cannot be combined with another output format."};
  Result<OpenLog> log = OpenLog::open(arguments.operands, arguments);
  if (!log) return log.error();
  const Result<std::string> content = log->content(std::move(request));
  if (!content) return content.error();
  return log->conclude(is_terminal(stdout) ? printable(*content) : *content);
}

}  // namespace tlview::cli
