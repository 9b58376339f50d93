#include "cli/system/descriptor.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>

#include "base/text.h"

namespace tlview::cli {

Error cannot(std::string_view action) {
  const char* reason = std::strerror(errno);
  return {concat("Cannot ", action, ": ", reason, ".")};
}

Result<Descriptor> Descriptor::scratch(std::string_view content) {
  std::FILE* stream = std::tmpfile();
  if (stream == nullptr) return cannot("create a temporary file");
  Descriptor file(dup(fileno(stream)));
  std::fclose(stream);
  if (!file || !file.write(content) || lseek(file.number_, 0, SEEK_SET) != 0) {
    return cannot("write a temporary file");
  }
  return file;
}

Descriptor Descriptor::open_to_read(const std::string& path) {
  return Descriptor(open(path.c_str(), O_RDONLY));
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

std::string Descriptor::path() const { return concat("/dev/fd/", number_); }

bool Descriptor::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(number_, bytes.data(), bytes.size());
    if (written < 0) return false;
    bytes.remove_prefix(static_cast<size_t>(written));
  }
  return true;
}

Result<std::string> Descriptor::read_all() const {
  std::string bytes;
  std::array<char, size_t{64} << 10U> buffer{};
  while (true) {
    const ssize_t size =
        pread(number_, buffer.data(), buffer.size(), static_cast<off_t>(bytes.size()));
    if (size < 0) return cannot("read a temporary file");
    if (size == 0) return bytes;
    bytes.append(buffer.data(), static_cast<size_t>(size));
  }
}

}  // namespace tlview::cli
