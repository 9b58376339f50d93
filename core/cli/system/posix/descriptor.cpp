#include "cli/system/descriptor.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>

#include "base/text.h"

namespace tlview::cli {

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

Descriptor Descriptor::create(const std::string& path) {
  return Descriptor(open(path.c_str(), O_RDWR | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR));
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

std::string Descriptor::path() const { return concat("/dev/fd/", number_); }

bool Descriptor::sync() const { return fsync(number_) == 0; }

int64_t Descriptor::write_some(std::string_view bytes) const {
  return ::write(number_, bytes.data(), bytes.size());
}

int64_t Descriptor::read_at(uint64_t offset, std::span<char> buffer) const {
  return pread(number_, buffer.data(), buffer.size(), static_cast<off_t>(offset));
}

}  // namespace tlview::cli
