#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "cli/background_writer.h"
#include "cli/system/interrupts.h"
#include "cli/system/scratch_directory.h"
#include "tlparse/folder.h"

namespace tlview::cli {

// Writes a report in a hidden folder of its directory, and replaces what was there only when all is
// written. Destroyed without a commit, it leaves the directory as it was.
class ReportDirectory final : public tlparse::Folder {
 public:
  // Whether `path` may be written, given that `inputs` must survive it.
  static Status check(const std::string& path, bool overwrite, std::span<const std::string> inputs);
  static Result<std::unique_ptr<ReportDirectory>> create(const std::string& path);
  ReportDirectory(const ReportDirectory&) = delete;
  ReportDirectory& operator=(const ReportDirectory&) = delete;
  ~ReportDirectory() override;

  std::unique_ptr<ChunkSink> open(const std::string& path) override;
  Status commit();

 private:
  ReportDirectory(std::filesystem::path path, ScratchDirectory draft, bool is_new)
      : path_(std::move(path)), draft_(std::move(draft)), is_new_(is_new) {}

  HeldInterrupts held_;  // first, so that it goes last: after the draft, or the whole exchange
  std::filesystem::path path_;
  std::optional<ScratchDirectory> draft_;
  bool is_new_;
  BackgroundWriter writer_;
};

}  // namespace tlview::cli
