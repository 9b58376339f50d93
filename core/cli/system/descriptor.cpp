#include "cli/system/descriptor.h"

#include <array>
#include <cerrno>
#include <cstring>

#include "base/text.h"

namespace tlview::cli {

Error cannot(std::string_view action) {
  const char* reason = std::strerror(errno);
  return {concat("Cannot ", action, ": ", reason, ".")};
}

bool Descriptor::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const int64_t written = write_some(bytes);
    if (written < 0) return false;
    bytes.remove_prefix(static_cast<size_t>(written));
  }
  return true;
}

Result<std::string> Descriptor::read_all() const {
  std::string bytes;
  std::array<char, size_t{64} << 10U> buffer{};
  while (true) {
    const int64_t size = read_at(bytes.size(), buffer);
    if (size < 0) return cannot("read a temporary file");
    if (size == 0) return bytes;
    bytes.append(buffer.data(), static_cast<size_t>(size));
  }
}

}  // namespace tlview::cli
