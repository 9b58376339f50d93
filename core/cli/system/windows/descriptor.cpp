#include "cli/system/descriptor.h"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include <algorithm>
#include <climits>

#include "cli/system/file_system.h"

namespace tlview::cli {

Result<Descriptor> Descriptor::scratch(std::string_view content) {
  std::string name = temporary_directory() + "/tlview-XXXXXX";
  std::FILE* stream = create_unique_file(name, 0);
  if (stream == nullptr) return cannot("create a temporary file");
  std::fclose(stream);
  Descriptor file = create(name);
  file.scratch_name_ = std::move(name);
  if (!file || !file.write(content)) return cannot("write a temporary file");
  return file;
}

Descriptor Descriptor::open_to_read(const std::string& path) {
  return Descriptor(_open(path.c_str(), _O_RDONLY | _O_BINARY));
}

Descriptor Descriptor::create(const std::string& path) {
  return Descriptor(
      _open(path.c_str(), _O_RDWR | _O_CREAT | _O_TRUNC | _O_BINARY, _S_IREAD | _S_IWRITE));
}

Descriptor::~Descriptor() {
  if (number_ >= 0) _close(number_);
  if (!scratch_name_.empty()) std::remove(scratch_name_.c_str());
}

std::string Descriptor::path() const { return scratch_name_; }

bool Descriptor::sync() const { return _commit(number_) == 0; }

int64_t Descriptor::write_some(std::string_view bytes) const {
  return _write(number_, bytes.data(),
                static_cast<unsigned>(std::min<size_t>(bytes.size(), INT_MAX)));
}

int64_t Descriptor::read_at(uint64_t offset, std::span<char> buffer) const {
  if (number_ < 0 || _lseeki64(number_, static_cast<int64_t>(offset), SEEK_SET) < 0) return -1;
  return _read(number_, buffer.data(), static_cast<unsigned>(buffer.size()));
}

}  // namespace tlview::cli
