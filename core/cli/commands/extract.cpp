#include <algorithm>
#include <filesystem>

#include "api/session.h"
#include "base/percent_encoding.h"
#include "base/text.h"
#include "cli/browser/server.h"
#include "cli/browser/viewer.h"
#include "cli/commands/commands.h"
#include "cli/files.h"
#include "cli/rendering.h"
#include "cli/report_directory.h"
#include "cli/terminal.h"
#include "tlparse/extract.h"

namespace tlview::cli {
namespace {

std::string_view content_type_of(const std::filesystem::path& file) {
  if (file.extension() == ".html") return "text/html; charset=utf-8";
  return file.extension() == ".json" ? "application/json" : "text/plain; charset=utf-8";
}

// Listed beforehand, so that no request is ever turned into a path.
Resources files_of(const std::string& directory) {
  Resources resources;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(directory)) {
    if (!entry.is_regular_file()) continue;
    const Resource resource = {content_type_of(entry), file_source(entry.path().string()),
                               entry.file_size()};
    const std::string name = entry.path().lexically_relative(directory).generic_string();
    resources[name] = resource;
    if (entry.path().filename() == "index.html") {
      resources[std::string(before_last(name, "index.html"))] = resource;
    }
  }
  return resources;
}

// Serves a report's files from the root of the address, as tlparse does, until interrupted.
Error serve_report(const std::string& directory, const Server& server, bool opens_browser) {
  const Resources files = files_of(directory);
  const std::string address = concat("http://127.0.0.1:", server.port(), '/');
  TL_CHECK(write_out(concat("The report is at ", styled(Style::kBold, address),
                            " for every user of this machine, until you press Ctrl-C.\n")));
  if (opens_browser) show_in_browser(address);
  return server.serve("/", files);
}

namespace fs = std::filesystem;

constexpr size_t kRemarksShown = 5;

// A directory stands for the files directly in it, so that an earlier report below it is not read.
Result<std::vector<std::string>> choose_inputs(const Arguments& arguments) {
  if (arguments.operands.empty()) return Error{"Name a log. See tlview extract --help"};
  std::vector<std::string> inputs;
  std::error_code ignored;
  for (const std::string& path : arguments.operands) {
    const size_t before = inputs.size();
    for (const auto& entry : fs::directory_iterator(path, ignored)) {
      if (entry.is_regular_file(ignored) && !entry.path().filename().string().starts_with('.')) {
        inputs.push_back(entry.path().string());
      }
    }
    const bool is_report = fs::exists(fs::path(path) / "index.html", ignored);
    if (is_report) inputs.resize(before);
    if (inputs.size() == before) inputs.push_back(path);
  }
  std::ranges::sort(inputs);
  if (!arguments.has("--latest")) return inputs;
  // PyTorch leaves an empty file for each process that compiled nothing.
  const auto age = [&](const std::string& path) {
    return std::pair(!fs::is_empty(path, ignored), fs::last_write_time(path, ignored));
  };
  return std::vector{*std::ranges::max_element(inputs, {}, age)};
}

Result<tlparse::Options> report_settings(const Arguments& arguments) {
  TL_TRY(const std::optional<uint64_t> rank, arguments.number("--rank"));
  for (const std::string_view other : {"--latest", "--rank"}) {
    if (arguments.has("--all-ranks-html") && arguments.has(other)) {
      return Error{concat(other, " cannot be used with --all-ranks-html.")};
    }
  }
  return tlparse::Options{.plain_text = arguments.has("--plain-text"),
                          .provenance = arguments.has("--inductor-provenance"),
                          .export_issues = arguments.has("--export"),
                          .all_ranks = arguments.has("--all-ranks-html"),
                          .rank = rank,
                          .header_html = arguments.text("--custom-header-html")};
}

// Says what the report lacks, and whether that fails a strict run.
Result<Exit> judge(std::unique_ptr<Log> log, const tlparse::Remarks& remarks,
                   const Arguments& arguments) {
  const bool is_verbose = arguments.has("--verbose");
  const auto mention = [&](const std::vector<std::string>& lines) {
    const size_t shown = is_verbose ? lines.size() : std::min(lines.size(), kRemarksShown);
    for (size_t i = 0; i < shown; ++i) complain(lines[i]);
    if (shown < lines.size()) complain(concat("And ", lines.size() - shown, " more. See -v."));
    return !lines.empty();
  };
  const bool is_strict = arguments.has("--strict");
  TL_TRY(const api::Problems problems,
         api::Session(std::move(log)).ask(api::ProblemsRequest{.verify = is_strict}));
  const bool is_damaged = problems.problem_count != 0;
  if (is_damaged) complain(trim(render_problems(problems, is_verbose ? SIZE_MAX : kRemarksShown)));
  const bool is_incomplete = mention(remarks.damage);
  if (is_verbose) mention(remarks.unknown_kinds);
  // An export has no compile ids.
  const bool lacks_ids = arguments.has("--strict-compile-id") && !arguments.has("--export") &&
                         mention(remarks.without_compile_id);
  return lacks_ids || (is_strict && (is_damaged || is_incomplete)) ? Exit::kCheckFailed
                                                                   : Exit::kRead;
}

Result<Exit> write_directory(const std::string& directory, const Arguments& arguments) {
  TL_TRY(const tlparse::Options options, report_settings(arguments));
  TL_TRY(const std::vector<std::string> inputs, choose_inputs(arguments));
  TL_CHECK(ReportDirectory::check(directory, arguments.has("--overwrite"), inputs));
  TL_TRY(std::unique_ptr<Log> log, load_paths(inputs));
  // A run's folder may have its console output at the top, and its trace below.
  if (&log->processes.front()->format() != &kTorchTrace && !arguments.has("--latest") &&
      inputs != arguments.operands) {
    TL_TRY(log, load_paths(arguments.operands));
  }
  // The files under a directory are known only now.
  TL_CHECK(ReportDirectory::check(
      directory, arguments.has("--overwrite"),
      write_each(log->inputs, [](const Input& input) { return input.name; })));

  TL_TRY(const std::unique_ptr<ReportDirectory> folder, ReportDirectory::create(directory));
  TL_TRY(const tlparse::Remarks remarks, tlparse::write_report(*log, options, *folder));
  TL_CHECK(folder->commit());
  return judge(std::move(log), remarks, arguments);
}

Result<Exit> run_extract(const Arguments& arguments) {
  TL_TRY(const std::optional<uint64_t> port, arguments.number("--port", UINT16_MAX));
  const std::string directory = arguments.value("--output").value_or("tl_out");
  Result<Exit> status = write_directory(directory, arguments);
  if (!status || *status != Exit::kRead) return status;

  const bool opens_browser = !arguments.has("--no-browser");
  if (arguments.has("--serve")) {
    TL_TRY(const Server server, Server::listen(static_cast<uint16_t>(port.value_or(0))));
    return serve_report(directory, server, opens_browser);
  }
  const fs::path index = fs::path(directory) / "index.html";
  if (is_terminal(stderr)) complain("Wrote " + index.string());
  if (opens_browser)
    show_in_browser("file://" + percent_encoded(fs::absolute(index).string(), "-./"));
  return status;
}

}  // namespace

Command extract_command() {
  return {"extract",
          "PATH",
          "Write the directory of files and pages that tlparse would",
          "tlview extract trace.log -o report --no-browser\n"
          "tlview extract trace/ --all-ranks-html --overwrite\n"
          "ln -s tlview tlparse && ./tlparse trace.log",
          {{"--output", "DIR", "Where to write; by default tl_out", "-o"},
           {"--overwrite", "", "Replace DIR and all that it holds"},
           {"--latest", "", "Read the newest log in the directory PATH"},
           {"--rank", "N", "Report on this rank of several"},
           {"--all-ranks-html", "", "Write a report for each rank, and a page that compares them"},
           {"--plain-text", "", "Write output code as text, not as a page", "-p"},
           {"--export", "", "Report the issues of torch.export instead", "-e"},
           {"--inductor-provenance", "", "Add pages that link graphs to generated code", "-i"},
           {"--custom-header-html", "HTML", "Put this, unescaped, at the top of each index page"},
           {"--strict", "", "Verify every checksum, and exit with 1 if the log is damaged"},
           {"--strict-compile-id", "", "Exit with 1 if a record has no compile id"},
           {"--verbose", "", "List every problem, and each record of an unknown kind", "-v"},
           {"--no-browser", "", "Do not open the report"},
           {"--serve", "", "Serve the report to this machine alone"},
           {"--port", "N", "With --serve, listen on this port; by default, any that is free"}},
          run_extract};
}

}  // namespace tlview::cli
