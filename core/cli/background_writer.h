#pragma once

#include <filesystem>
#include <future>
#include <memory>
#include <string>
#include <vector>

#include "cli/open_file.h"

namespace tlview::cli {

// Writes files on another thread, a batch behind. After one error nothing more is written.
class BackgroundWriter {
 public:
  struct Target {
    std::filesystem::path path;  // its folders are made as needed
    std::string name;            // for an error
    File file;
  };
  struct Piece {
    std::shared_ptr<Target> target;
    std::string bytes;
    bool is_last = false;
  };

  void add(Piece piece);
  void fail(Error error);
  bool has_failed() const { return error_.has_value(); }
  // Waits until all is written.
  Status finish();

 private:
  void wait();
  void send_batch();

  std::vector<Piece> batch_;
  size_t batch_bytes_ = 0;
  std::future<Status> writing_;
  std::optional<Error> error_;
};

}  // namespace tlview::cli
