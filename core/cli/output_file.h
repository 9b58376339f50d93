#pragma once

#include <cstdio>

#include <memory>
#include <optional>
#include <string>

#include "cli/system/interrupts.h"
#include "io/source.h"

namespace tlview::cli {

constexpr unsigned kOwnerOnly = 0600;

// Writes beside the destination and moves into place at the end, so that a full disk or an
// interrupt never leaves half a file there. Destroyed without a commit, it leaves nothing.
class OutputFile final : public ChunkSink {
 public:
  // `mode` is as for chmod. Fails if the file exists, unless `overwrite`.
  static Result<std::unique_ptr<OutputFile>> create(const std::string& path, unsigned mode,
                                                    bool overwrite);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() override;

  Status write(std::string_view bytes);
  Status commit();

  // As a sink, it leaves any error for commit() to report.
  bool feed(std::string_view chunk) override { return static_cast<bool>(write(chunk)); }
  void finish() override {}

 private:
  OutputFile(std::string path, std::string draft, std::FILE* file, bool overwrite)
      : path_(std::move(path)), draft_(std::move(draft)), file_(file), overwrite_(overwrite) {}
  Error fail();

  std::string path_;
  std::string draft_;
  RemovedOnInterrupt removal_{draft_};
  std::FILE* file_;
  bool overwrite_;
  bool is_committed_ = false;
  std::optional<Error> error_;
};

// Creates, writes and commits.
Status write_file(const std::string& path, std::string_view bytes, unsigned mode, bool overwrite);

}  // namespace tlview::cli
