#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/result.h"

namespace tlview::cli {

// "Cannot <action>: <what errno says>."
Error cannot(std::string_view action);

// An open file, closed when it goes. Programs that are started meanwhile inherit it.
class Descriptor {
 public:
  // A file without a name, which no way of ending can leave behind. Windows has none such,
  // so there it has a name until it is closed.
  static Result<Descriptor> scratch(std::string_view content = {});
  static Descriptor open_to_read(const std::string& path);
  // Empty, and for its owner alone.
  static Descriptor create(const std::string& path);

  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept
      : number_(std::exchange(other.number_, -1)),
        scratch_name_(std::exchange(other.scratch_name_, {})) {}
  ~Descriptor();

  explicit operator bool() const { return number_ >= 0; }
  int number() const { return number_; }
  // How a program that inherits a scratch file can open it.
  std::string path() const;

  // False, with errno set, if not everything was written.
  bool write(std::string_view bytes) const;
  // Waits until what was written is on the disk.
  bool sync() const;
  // From the start of the file.
  Result<std::string> read_all() const;

 private:
  // Both give the number of bytes, or -1.
  int64_t write_some(std::string_view bytes) const;
  int64_t read_at(uint64_t offset, std::span<char> buffer) const;

  int number_;
  std::string scratch_name_;
};

}  // namespace tlview::cli
