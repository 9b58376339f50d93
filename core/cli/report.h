#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/common/version.h"
#include "api/dispatch.h"
#include "api/session.h"
#include "cli/command.h"
#include "cli/printable_fields.h"
#include "cli/schema.h"
#include "cli/terminal.h"

// What the commands that ask a question of a log have in common.
namespace tlview::cli {

// --json, for a command that prints one of these answers.
template <typename... Answers>
Option json_option() {
  static constexpr std::array kAnswers = {&Schema::of_answer<Answers>...};
  return {.name = "--json", .help = "Print one JSON object", .answers = kAnswers};
}

// These add --from and --limit; and --rank and --strict.
std::vector<Option> paging_options(std::vector<Option> own);
std::vector<Option> reading_options(std::vector<Option> own = {});

template <typename Answer>
concept Paged = requires(const Answer& answer) { answer.page; };

// All of those, as far as they apply.
template <typename... Answers>
std::vector<Option> report_options(std::vector<Option> own = {}) {
  if ((Paged<Answers> || ...)) own = paging_options(std::move(own));
  own.push_back(json_option<Answers...>());
  return reading_options(std::move(own));
}

Result<api::Paging> paging_of(const Arguments& arguments);

// A log, with the options that apply to every request.
class OpenLog {
 public:
  static Result<OpenLog> open(std::span<const std::string> paths, const Arguments& arguments);
  // Reads the log that has the earlier side of comparisons.
  Status compare_with(const std::vector<std::string>& paths);

  template <typename Request>
  auto ask(const Request& request, api::Output* output = nullptr) {
    return session_.ask(request, scope, output);
  }

  // The same, for the part of the list that --from and --limit ask for.
  template <typename Request>
  auto ask_for_page(const Request& request) -> decltype(ask(request)) {
    if constexpr (requires { request.paging; }) {
      Request paged = request;
      paged.paging = paging;
      return ask(paged);
    } else {
      if (paging.is_asked()) return Error{"--from and --limit do not apply to this output."};
      return ask(request);
    }
  }

  // A request in JSON has its own scope.
  Result<std::string> ask_in_json(const Json& request) {
    return api::answer_json(request, {.session = &session_});
  }

  // Whether a path to write is that of a file or an archive being read.
  bool reads(const std::string& path) const;

  // Writes `output`, mentions any damage that it does not list itself, and gives the exit status.
  Result<Exit> conclude(std::string_view output, const api::Problems* listed = nullptr);

  api::Scope scope;
  api::Paging paging;
  bool is_strict = false;

 private:
  explicit OpenLog(api::Session session) : session_(std::move(session)) {}

  api::Session session_;
};

// `text`, and which part of a list it is.
std::string with_page(std::string text, const api::Page& page);

// Prints all but the end of a long answer, and gives that. An error shows when the end is printed.
template <typename Answer>
std::string as_json(const Answer& answer) {
  const auto print_part = [](std::string_view part) { static_cast<void>(write_out(part)); };
  return api::write_answer(answer, 1, print_part) + '\n';
}

// The answer as JSON with --json. Otherwise `render` words it, once its strings are printable.
template <typename Answer, typename Render>
std::string present(const Arguments& arguments, Answer& answer, const Render& render) {
  if (arguments.has("--json")) return as_json(answer);
  make_printable(answer);
  if constexpr (requires { answer.not_logged->message; }) {
    if (answer.not_logged) return answer.not_logged->message + '\n';
  }
  if constexpr (Paged<Answer>) {
    if (answer.page) return with_page(render(answer), *answer.page);
  }
  return render(answer);
}

// Prints the answer to `request`.
template <typename Request, typename Render>
Result<Exit> report(OpenLog& log, const Arguments& arguments, const Request& request,
                    const Render& render) {
  TL_TRY(auto answer, log.ask_for_page(request));
  return log.conclude(present(arguments, answer, render));
}

// The same, for the log that the operands name.
template <typename Request, typename Render>
Result<Exit> report(const Arguments& arguments, const Request& request, const Render& render) {
  TL_TRY(OpenLog log, OpenLog::open(arguments.operands, arguments));
  return report(log, arguments, request, render);
}

// All that a command does if it has no options of its own.
template <typename Request, auto Render>
Result<Exit> run_report(const Arguments& arguments) {
  return report(arguments, Request(), Render);
}

// Prints an answer that is a file.
template <typename Request>
Result<Exit> write_content(const Arguments& arguments, const Request& request) {
  if (arguments.has("--json"))
    return Error{"--json cannot be combined with another output format."};
  TL_TRY(OpenLog log, OpenLog::open(arguments.operands, arguments));
  TL_TRY(const std::string content, log.ask_for_page(request));
  return log.conclude(is_terminal(stdout) ? printable(content) : content);
}

// For a command that reads no log.
Result<Exit> print(std::string_view text);

}  // namespace tlview::cli
