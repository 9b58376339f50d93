#include "cli/redaction.h"

#include <filesystem>

#include "base/text.h"
#include "base/wording.h"
#include "cli/files.h"
#include "cli/output_file.h"
#include "cli/rendering.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

constexpr int kMappingVersion = 1;
constexpr unsigned kOwnerOnly = 0600;

Result<Json> read_mapping(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return Json::array();
  const Result<std::string> text = read_file(path);
  if (!text) return text.error();
  const Json stored = Json::parse(*text, nullptr, false);
  if (!stored.is_object() || !stored.value("mapping", Json()).is_array())
    return Error{path + " is not a mapping that tlview wrote."};
  if (stored.value("version", Json()) != kMappingVersion)
    return Error{path + " is from a later tlview. Update this one."};
  return stored["mapping"];
}

Status refuse_to_replace_input(OpenLog& log, const std::string& path) {
  const Result<Json> plan = plan_redaction(log);
  if (!plan) return plan.error();
  for (const Json& name : (*plan)["inputs"]) {
    std::error_code ignored;
    if (std::filesystem::equivalent(text_of(name), path, ignored))
      return Error{path + " is the log being read. Choose another name."};
  }
  return Done{};
}

Result<Json> rescan(const std::string& path, const Json& words) {
  Result<std::unique_ptr<Log>> written = load_paths(std::vector{path});
  if (!written) return Error{"Nothing in this log survives that level. " + written.error().message};
  const std::string fingerprint = (*written)->fingerprint();
  Session session(std::move(*written));
  const Result<Json> privacy = session.query({{"query", "privacy"}, {"words", words}});
  if (!privacy) return privacy.error();
  return Json{{"remaining", (*privacy)["findings"]}, {"fingerprint", fingerprint}};
}

std::string render_private_kind(const Json& finding) {
  constexpr size_t kPlacesShown = 4;
  const auto distinct = finding["distinct"].get<uint64_t>();
  std::string text = concat(styled(Style::kBold, text_of(finding["title"])), ": ",
                            count_of(distinct, "different one"), " in ",
                            count_of(finding["count"].get<uint64_t>(), "place"),
                            ". Removed from level ", text_of(finding["removed_from"]), ".\n");
  Table table;
  const Json& places = finding["places"];
  for (size_t i = 0; i < std::min(places.size(), kPlacesShown); ++i) {
    table.add({shorten(first_line(text_of(places[i]["example"])), 60),
               styled(Style::kDim, concat(after_last(text_of(places[i]["file"]), "/"), ':',
                                          text_of(places[i]["line"])))});
  }
  return text + table.render("  ");
}

}  // namespace

std::vector<Option> redaction_options(std::vector<Option> own) {
  own.push_back({"--level", "LEVEL", "identity (the default), source or structure"});
  own.push_back({"--word", "TEXT", "Also remove TEXT, in any case; may be repeated"});
  own.push_back({"--drop-bulk", "", "Keep one copy of each cache key instead of three"});
  own.push_back(
      {"--mapping", "FILE", "Keep the pseudonyms in FILE, and reuse those in it; never share it"});
  return own;
}

Result<Json> redaction_request(const Arguments& arguments) {
  Json request = {{"level", arguments.value("--level").value_or("identity")},
                  {"words", arguments.values("--word")},
                  {"drop_bulk", arguments.has("--drop-bulk")}};
  if (const std::optional<std::string> path = arguments.value("--mapping")) {
    Result<Json> mapping = read_mapping(*path);
    if (!mapping) return mapping;
    request["mapping"] = std::move(*mapping);
  }
  return request;
}

Result<Json> plan_redaction(OpenLog& log) {
  return log.query({{"query", "redact"}, {"plan", true}});
}

Result<Json> redact_into(OpenLog& log, Json request, const std::string& path,
                         const Arguments& arguments) {
  if (const Status safe = refuse_to_replace_input(log, path); !safe) return safe.error();
  if (arguments.value("--mapping") == path)
    return Error{"The mapping and the log need different names."};
  const Result<std::unique_ptr<OutputFile>> file =
      OutputFile::create(path, kOwnerOnly, arguments.has("--force"));
  if (!file) return file.error();

  request["query"] = "redact";
  request["gzip"] = path.ends_with(".gz");
  Result<Json> report = log.query(std::move(request), file->get());
  if (!report) return report;
  if (const Status written = (*file)->commit(); !written) return written.error();
  return report;
}

Result<Json> conclude_redaction(Json report, const Json& request, const std::string& path,
                                const Arguments& arguments) {
  if (const std::optional<std::string> mapping_path = arguments.value("--mapping")) {
    const Json stored = {{"version", kMappingVersion}, {"mapping", report["mapping"]}};
    const Status written = write_file(*mapping_path, to_text(stored, 1) + '\n', kOwnerOnly, true);
    if (!written) return written.error();
  }
  report.erase("mapping");
  Result<Json> found = rescan(path, request.value("words", Json::array()));
  if (!found) return found;
  report.update(*found);
  return report;
}

Result<Json> write_redacted(OpenLog& log, const Json& request, const std::string& path,
                            const Arguments& arguments) {
  Result<Json> report = redact_into(log, request, path, arguments);
  return report ? conclude_redaction(std::move(*report), request, path, arguments) : report;
}

std::string render_privacy(const Json& privacy) {
  std::vector<std::string> kinds;
  for (const Json& finding : privacy["findings"]) kinds.push_back(render_private_kind(finding));
  std::string text = kinds.empty() ? "Nothing private was found.\n"
                                   : "This log gives away:\n\n" + join(kinds, "\n");
  for (const Json& level : privacy["levels"]) {
    text += render_heading("Level " + text_of(level["name"])) +
            render_detail("Removes", level["removes"], "  ") +
            render_detail("Leaves", level["leaves"], "  ");
  }
  return text;
}

std::string render_redaction(const Json& redaction) {
  const auto bytes = redaction["bytes"].get<uint64_t>();
  const auto limit = redaction["attachment_limit"].get<uint64_t>();
  std::string text = concat("Redacted at level ", text_of(redaction["level"]), ": ",
                            count_of(redaction["records"].get<uint64_t>(), "record"), " kept and ",
                            text_of(redaction["dropped_records"]), " dropped, ",
                            format_bytes(bytes), bytes > limit ? ", over" : ", within",
                            " GitHub's ", format_bytes(limit), " limit for an attachment.\n");
  if (!redaction["changes"].empty()) text += render_heading("Before and after");
  for (const Json& change : redaction["changes"]) {
    text += concat(
        styled(Style::kRed, "  - " + text_of(change["before"])), '\n',
        styled(Style::kGreen, text_of(change["after"]).empty() ? "    (removed)"
                                                               : "  + " + text_of(change["after"])),
        '\n');
  }
  text += render_heading("Found by reading the result again");
  for (const Json& finding : redaction["remaining"])
    text += concat("  ", text_of(finding["title"]), ": ", text_of(finding["distinct"]), '\n');
  if (redaction["remaining"].empty()) text += "  Nothing that tlview knows to look for.\n";
  return concat(text, render_heading("What this level leaves in"), "  ",
                text_of(redaction["leaves"]), '\n');
}

}  // namespace tlview::cli
