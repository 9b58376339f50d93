#pragma once

#include <string>
#include <vector>

#include "api/privacy/redact.h"
#include "cli/report.h"

// The steps before a log leaves the machine, which `rage` and `share` have in common. What the
// user is shown goes to standard error.
namespace tlview::cli {

// Adds the options that choose a run and a redaction.
std::vector<Option> review_options(std::vector<Option> own, Option json);

// For --json, which ends up in the logs of other programs: nothing that quotes the original.
struct SharedLog {
  TL_OBJECT(SharedLog);
  TL_FIELD(api::Level, level);
  TL_FIELD(uint64_t, bytes);
  TL_FIELD(uint64_t, attachment_limit);
  TL_FIELD(Text, fingerprint);

  static SharedLog of(const api::Redaction& redaction) {
    return {redaction.level, redaction.bytes, redaction.attachment_limit, redaction.fingerprint};
  }
};

class Review {
 public:
  // Settles which log and which level, showing in between what the log gives away. Where the
  // arguments do not say, it asks if `interactive`.
  static Result<Review> begin(const Arguments& arguments, bool interactive);

  // Writes the redacted log and shows what has changed and what is left. Offers to drop the bulk if
  // it is over `limit` bytes, which by default is that of an attachment.
  Result<api::Redaction> redact_into(const std::string& path, std::optional<uint64_t> limit = {});

  OpenLog& original() { return log_; }

  api::RedactRequest request;

 private:
  Review(OpenLog log, api::RedactRequest asked, Arguments arguments, bool interactive)
      : request(std::move(asked)),
        log_(std::move(log)),
        arguments_(std::move(arguments)),
        interactive_(interactive) {}

  bool agrees_to_drop_bulk(const api::Redaction& redaction, uint64_t limit) const;

  OpenLog log_;
  Arguments arguments_;
  bool interactive_;
};

}  // namespace tlview::cli
