#include <algorithm>
#include <charconv>
#include <utility>

#include "base/text.h"
#include "io/archive_reader.h"

namespace tlview {
namespace {

constexpr size_t kBlockBytes = 512;

std::string_view up_to_zero(std::string_view field) { return field.substr(0, field.find('\0')); }

// In octal or, with the top bit set, in binary.
uint64_t tar_number(std::string_view field) {
  uint64_t value = 0;
  if (field.starts_with('\x80')) {
    for (const char byte : field.substr(1)) value = value << 8U | static_cast<unsigned char>(byte);
  } else {
    field = trim(up_to_zero(field));
    std::from_chars(field.data(), field.data() + field.size(), value, 8);
  }
  return value;
}

// The block before each file, as POSIX lays it out.
struct TarHeader {
  std::string name;
  uint64_t size = 0;
  char type = 0;

  bool is_file() const { return type == '0' || type == '\0' || type == '7'; }
  // GNU's long name, and POSIX's extended header.
  bool describes_next() const { return type == 'L' || type == 'x'; }

  static std::optional<TarHeader> parse(std::string_view block) {
    constexpr size_t kSumAt = 148;
    constexpr size_t kSumBytes = 8;
    uint64_t sum = 0;
    for (size_t i = 0; i < kBlockBytes; ++i)
      sum += static_cast<unsigned char>(i >= kSumAt && i < kSumAt + kSumBytes ? ' ' : block[i]);
    if (sum != tar_number(block.substr(kSumAt, kSumBytes))) return std::nullopt;
    // GNU's own format, with a space after the magic word, keeps times where POSIX has the folder.
    const std::string_view folder =
        up_to_zero(block.substr(257)) == "ustar" ? up_to_zero(block.substr(345, 155)) : "";
    return TarHeader{concat(folder, folder.empty() ? "" : "/", up_to_zero(block.substr(0, 100))),
                     tar_number(block.substr(124, 12)), block[156]};
  }
};

class TarReader final : public ArchiveReader {
 public:
  using ArchiveReader::ArchiveReader;

 private:
  static constexpr uint64_t kMaxDescriptionBytes = uint64_t{1} << 20U;

  bool step(std::string_view& input) override {
    if (remaining_ == 0) end_entry(std::nullopt);
    if (remaining_ == 0 && padding_ == 0) return read_header(input);
    uint64_t& left = remaining_ != 0 ? remaining_ : padding_;
    const auto size = static_cast<size_t>(std::min<uint64_t>(left, input.size()));
    pass_on(input, size);
    left -= size;
    return left == 0;
  }

  bool is_whole() const override { return has_ended_; }

  bool read_header(std::string_view& input) {
    if (input.size() < kBlockBytes) return false;
    const std::string_view block = input.substr(0, kBlockBytes);
    const std::optional<TarHeader> header = TarHeader::parse(block);
    has_ended_ = block.find_first_not_of('\0') == kNotFound;
    if (!header && !has_ended_ && !std::exchange(is_lost_, true))
      report(concat("the archive is damaged at byte ", offset_of(input)));
    const bool is_description =
        header && header->describes_next() && header->size <= kMaxDescriptionBytes;
    if (is_description) {
      if (input.size() < kBlockBytes + header->size) return false;
      read_description(header->type, input.substr(kBlockBytes, static_cast<size_t>(header->size)));
    }
    input.remove_prefix(kBlockBytes);
    if (!header) return true;

    is_lost_ = false;
    const Description described = is_description ? Description{} : std::exchange(next_, {});
    remaining_ = described.size.value_or(header->size);
    padding_ = -remaining_ % kBlockBytes;
    if (header->is_file())
      begin_entry(described.name.empty() ? header->name : described.name, input, nullptr);
    return true;
  }

  void read_description(char type, std::string_view text) {
    if (type == 'L') next_.name = up_to_zero(text);
    // Each is a line such as "18 path=trace.log".
    while (type == 'x' && !text.empty()) {
      std::string_view setting = after(take_line(text), " ");
      if (consume(setting, "path=")) {
        next_.name = setting;
      } else if (consume(setting, "size=")) {
        next_.size = parse_integer<uint64_t>(setting);
      }
    }
  }

  struct Description {
    std::string name;
    std::optional<uint64_t> size;
  };

  Description next_;
  uint64_t remaining_ = 0;
  uint64_t padding_ = 0;
  bool has_ended_ = false;
  bool is_lost_ = false;  // since a block that should have been a header
};

}  // namespace

bool is_tar(std::string_view head) {
  return head.size() >= kBlockBytes && contains(head.substr(0, kBlockBytes), {"\0", 1}) &&
         TarHeader::parse(head.substr(0, kBlockBytes)).has_value();
}

std::unique_ptr<ChunkSink> make_tar_reader(std::shared_ptr<Source> archive,
                                           EntryReceiver& receiver) {
  return std::make_unique<TarReader>(std::move(archive), receiver);
}

}  // namespace tlview
