#pragma once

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
  // A file without a name, which no way of ending can leave behind.
  static Result<Descriptor> scratch(std::string_view content = {});
  static Descriptor open_to_read(const std::string& path);

  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  ~Descriptor();

  explicit operator bool() const { return number_ >= 0; }
  int number() const { return number_; }
  // How a program that inherits it can open it.
  std::string path() const;

  // False, with errno set, if not everything was written.
  bool write(std::string_view bytes) const;
  // From the start of the file.
  Result<std::string> read_all() const;

 private:
  int number_;
};

}  // namespace tlview::cli
