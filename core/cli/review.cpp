#include "cli/review.h"

#include <algorithm>

#include "base/text.h"
#include "base/wording.h"
#include "cli/redaction.h"
#include "cli/runs/listing.h"
#include "cli/system/dialogue.h"

namespace tlview::cli {
namespace {

constexpr size_t kRunsOffered = 10;

Result<Run> ask_for_run(std::span<Run> runs) {
  std::vector<std::string> ids;
  for (Run& run : runs) {
    update_tally(run);
    ids.push_back(run.id);
  }
  tell(render_runs(runs, true));
  TL_TRY(const size_t index, choose("\nWhich run?", ids));
  tell("\n");
  return runs[index];
}

Result<Run> choose_run(const Arguments& arguments, bool interactive) {
  TL_TRY(std::vector<Run> runs, list_runs());
  if (const std::optional<std::string> id = arguments.value("--run")) return find_run(runs, *id);
  std::erase_if(runs, [](const Run& run) { return run.bytes == 0; });
  if (runs.empty()) {
    return Error{"No run has a log. Name one, or record one: tlview record -- python train.py"};
  }
  if (arguments.has("--last")) return runs.front();
  if (!interactive) return Error{"Say which log: a PATH, --last, or --run RUN from tlview runs."};
  return ask_for_run(std::span(runs).first(std::min(runs.size(), kRunsOffered)));
}

Result<std::vector<std::string>> choose_paths(const Arguments& arguments, bool interactive) {
  const bool names_run = arguments.has("--run") || arguments.has("--last");
  if (arguments.operands.empty() ? arguments.has("--run") && arguments.has("--last") : names_run) {
    return Error{"Give only one of a PATH, --run and --last."};
  }
  if (!arguments.operands.empty()) return arguments.operands;
  TL_TRY(const Run run, choose_run(arguments, interactive));
  return run.paths;
}

Result<std::string> ask_for_level(const api::Privacy& privacy) {
  std::vector<std::string> names;
  std::vector<std::string> numbered;
  for (const api::PrivacyLevel& level : privacy.levels) {
    names.push_back(level.name);
    numbered.push_back(concat(names.size(), ' ', names.back()));
  }
  TL_TRY(const size_t index, choose(concat("Which level: ", join(numbered, ", "), '?'), names));
  tell("\n");
  return names[index];
}

}  // namespace

std::vector<Option> review_options(std::vector<Option> own, Option json) {
  own.push_back({"--run", "RUN", "Take this run from tlview runs"});
  own.push_back({"--last", "", "Take the newest run that has a log"});
  own = redaction_options(std::move(own));
  own.push_back({"--rank", "N", "Take one rank only"});
  own.push_back(json);
  return own;
}

Result<Review> Review::begin(const Arguments& arguments, bool interactive) {
  TL_TRY(api::RedactRequest asked, redaction_request(arguments));
  TL_TRY(const std::vector<std::string> paths, choose_paths(arguments, interactive));
  TL_TRY(OpenLog log, OpenLog::open(paths, arguments));

  TL_TRY(api::Privacy privacy, log.ask(api::PrivacyRequest{asked.words}));
  make_printable(privacy);
  tell(render_privacy(privacy) + '\n');
  if (interactive && !arguments.has("--level")) {
    TL_TRY(asked.level, ask_for_level(privacy));
  }
  return Review(std::move(log), std::move(asked), arguments, interactive);
}

bool Review::agrees_to_drop_bulk(const api::Redaction& redaction, uint64_t limit) const {
  const uint64_t bytes = redaction.bytes;
  const uint64_t bulk = redaction.bulk_bytes;
  if (bytes <= limit || bulk == 0 || request.drop_bulk) return false;
  tell(concat("At ", format_bytes(bytes), ", the file is over the limit of ", format_bytes(limit),
              ". Unpacked, ", format_bytes(bulk), " of it are spare copies of cache keys.\n"));
  if (interactive_) return confirm("Drop them?");
  tell("--drop-bulk leaves them out.\n");
  return false;
}

Result<api::Redaction> Review::redact_into(const std::string& path, std::optional<uint64_t> limit) {
  TL_TRY(api::Redaction redaction, write_redacted(log_, request, path, arguments_));
  if (agrees_to_drop_bulk(redaction, limit.value_or(redaction.attachment_limit))) {
    request.drop_bulk = true;
    arguments_.options.emplace("--force", "");  // the file is the one that was just written
    return redact_into(path, limit);
  }
  api::Redaction shown = redaction;
  make_printable(shown);
  tell(render_redaction(shown) + '\n');
  return redaction;
}

}  // namespace tlview::cli
