#pragma once

#include <functional>
#include <span>
#include <string>

#include "api/session.h"
#include "cli/command.h"

// What the commands that ask one question of a log have in common.
namespace tlview::cli {

// --rank and --strict; and those with --json.
std::vector<Option> reading_options(std::vector<Option> own = {});
std::vector<Option> report_options(std::vector<Option> own = {});

// A log, with the options that apply to every request.
class OpenLog {
 public:
  static Result<OpenLog> open(std::span<const std::string> paths, const Arguments& arguments);

  // Reads the log that requests with `against` are about as well.
  Status compare_with(const std::vector<std::string>& paths);
  Result<Json> query(Json request, ChunkSink* output = nullptr) {
    return session_.query(narrowed(std::move(request)), output);
  }
  Result<std::string> content(Json request) {
    return session_.content(narrowed(std::move(request)));
  }

  // Writes `output`, mentions any damage that it does not list itself, and gives the exit status.
  Result<Exit> conclude(std::string_view output, const Json* listed_problems = nullptr);

 private:
  OpenLog(Session session, Json shared)
      : session_(std::move(session)), shared_(std::move(shared)) {}
  Json narrowed(Json request) const;

  Session session_;
  Json shared_;
};

// Every string in it.
void make_printable(Json& json);

// Words an answer for people. Its strings have been made printable.
using Renderer = std::function<std::string(const Json&)>;

// Prints an answer, as JSON with --json.
Result<Exit> print_answer(OpenLog& log, const Arguments& arguments, Json answer,
                          const Renderer& render);
// The same, for the answer to `request`.
Result<Exit> report(OpenLog& log, const Arguments& arguments, Json request, const Renderer& render);
// The same, for the log that the operands name.
Result<Exit> report(const Arguments& arguments, Json request, const Renderer& render);

// Prints an answer that is a file.
Result<Exit> write_content(const Arguments& arguments, Json request);

}  // namespace tlview::cli
