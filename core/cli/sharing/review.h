#pragma once

#include <string>
#include <vector>

#include "cli/report.h"

// The steps before a log leaves the machine, which `rage` and `share` have in common. What the
// user is shown goes to standard error.
namespace tlview::cli {

// Adds the options that choose a run and a redaction.
std::vector<Option> review_options(std::vector<Option> own);

// For --json, which ends up in the logs of other programs: nothing that quotes the original.
Json shareable_facts(const Json& redaction);

class Review {
 public:
  // Settles which log and which level, showing in between what the log gives away. Where the
  // arguments do not say, it asks if `interactive`.
  static Result<Review> begin(const Arguments& arguments, bool interactive);

  // Writes the redacted log and shows what has changed and what is left. Offers to drop the bulk if
  // it is over `limit` bytes, which by default is that of an attachment.
  Result<Json> redact_into(const std::string& path, std::optional<uint64_t> limit = {});

  OpenLog& original() { return log_; }

 private:
  Review(OpenLog log, Json request, Arguments arguments, bool interactive)
      : log_(std::move(log)),
        request_(std::move(request)),
        arguments_(std::move(arguments)),
        interactive_(interactive) {}

  bool agrees_to_drop_bulk(const Json& redaction, uint64_t limit) const;

  OpenLog log_;
  Json request_;
  Arguments arguments_;
  bool interactive_;
};

}  // namespace tlview::cli
