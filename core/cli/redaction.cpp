#include "cli/redaction.h"

#include <filesystem>
#include <memory>

#include "base/field_reader.h"
#include "base/json_members.h"
#include "base/json_writer.h"
#include "base/text.h"
#include "base/wording.h"
#include "cli/files.h"
#include "cli/output_file.h"
#include "cli/rendering.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

constexpr int kMappingVersion = 1;

struct StoredMapping {
  TL_OBJECT(StoredMapping);
  TL_FIELD(int, version);
  TL_FIELD(std::vector<api::Replacement>, mapping);
};

Result<std::vector<api::Replacement>> read_mapping(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::exists(path, ignored)) return std::vector<api::Replacement>();
  TL_TRY(const std::string text, read_file(path));
  const Json json = Json::parse(text, nullptr, false);
  if (member(json, "mapping").is_array() && member(json, "version") != kMappingVersion)
    return Error{path + " is from a later tlview. Update this one."};
  Result<StoredMapping> stored = read_json<StoredMapping>(json);
  if (!stored)
    return Error{concat(path, " is not a mapping that tlview wrote. ", stored.error().message)};
  return std::move(stored->mapping);
}

// Each file appears when it is whole.
class RedactedFiles final : public api::Output {
 public:
  RedactedFiles(std::string destination, const OpenLog& log, const Arguments& arguments)
      : destination_(std::move(destination)), log_(log), arguments_(arguments) {}

  Status begin_file(const std::string& name) override {
    std::error_code error;
    if (!name.empty()) std::filesystem::create_directories(destination_, error);
    if (error) return Error{concat("Cannot create ", destination_, ": ", error.message(), ".")};
    path_ = name.empty() ? destination_ : (std::filesystem::path(destination_) / name).string();
    if (log_.reads(path_)) return Error{path_ + " is the log being read. Choose another name."};
    if (arguments_.value("--mapping") == path_)
      return Error{"The mapping and the log need different names."};
    TL_TRY(file_, OutputFile::create(path_, kOwnerOnly, arguments_.has("--force")));
    return Done{};
  }

  bool feed(std::string_view chunk) override { return file_->feed(chunk); }

  Result<File> end_file() override {
    TL_CHECK(std::exchange(file_, nullptr)->commit());
    return File{path_, file_source(path_)};
  }

  Status keep_mapping(const std::vector<api::Replacement>& mapping) override {
    const std::string text = write_json(StoredMapping{kMappingVersion, mapping}, 1) + '\n';
    return write_file(arguments_.text("--mapping"), text, kOwnerOnly, true);
  }

 private:
  std::string destination_;
  const OpenLog& log_;
  const Arguments& arguments_;
  std::string path_;
  std::unique_ptr<OutputFile> file_;
};

std::string render_private_kind(const api::PrivacyFinding& finding) {
  constexpr size_t kPlacesShown = 4;
  Table table;
  for (const api::PrivatePlace& place : first_of(finding.places, kPlacesShown)) {
    table.add({shorten(first_line(place.example), 60),
               styled(Style::kDim, concat(after_last(place.file, "/"), ':', place.line))});
  }
  return concat(styled(Style::kBold, finding.title), ": ",
                count_of(finding.distinct, "different one"), " in ",
                count_of(finding.count, "place"), ". Removed from level ", finding.removed_from,
                ".\n", table.render("  "));
}

std::string render_redacted_line(const api::RedactedLine& line) {
  return concat(styled(Style::kRed, "  - " + line.before), '\n',
                styled(Style::kGreen, line.after.empty() ? "    (removed)" : "  + " + line.after),
                '\n');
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

Result<api::RedactRequest> redaction_request(const Arguments& arguments) {
  api::RedactRequest request = {.level = arguments.value("--level").value_or("identity"),
                                .words = arguments.values("--word"),
                                .drop_bulk = arguments.has("--drop-bulk"),
                                .with_mapping = arguments.has("--mapping")};
  if (!request.with_mapping) return request;
  TL_TRY(request.mapping, read_mapping(arguments.text("--mapping")));
  return request;
}

Result<api::Redaction> write_redacted(OpenLog& log, api::RedactRequest request,
                                      const std::string& path, const Arguments& arguments) {
  RedactedFiles files(path, log, arguments);
  request.gzip = !request.by_process && path.ends_with(".gz");
  Result<api::Redaction> redaction = log.ask(request, &files);
  if (redaction) redaction->mapping.reset();
  return redaction;
}

std::string render_privacy(const api::Privacy& privacy) {
  std::string text = privacy.findings.empty()
                         ? "Nothing private was found.\n"
                         : "This log gives away:\n\n" +
                               join(write_each(privacy.findings, render_private_kind), "\n");
  for (const api::PrivacyLevel& level : privacy.levels) {
    text += render_heading("Level " + level.name) + render_detail("Removes", level.removes) +
            render_detail("Leaves", level.leaves);
  }
  return text;
}

std::string render_redaction(const api::Redaction& redaction) {
  std::string remaining;
  for (const api::PrivacyFinding& finding : redaction.remaining)
    remaining += concat("  ", finding.title, ": ", finding.distinct, '\n');
  return concat(
      "Redacted at level ", redaction.level, ": ", count_of(redaction.records, "record"),
      " kept and ", redaction.dropped_records, " dropped, ", format_bytes(redaction.bytes),
      redaction.bytes > redaction.attachment_limit ? ", over" : ", within", " GitHub's ",
      format_bytes(redaction.attachment_limit), " limit for an attachment.\n",
      render_section("Before and after", render_each(redaction.changes, render_redacted_line)),
      render_heading("Found by reading the result again"),
      remaining.empty() ? "  Nothing that tlview knows to look for.\n" : remaining,
      render_heading("What this level leaves in"), "  ", redaction.leaves, '\n');
}

}  // namespace tlview::cli
