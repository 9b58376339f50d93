#include "io/archive_reader.h"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>

#include "base/text.h"
#include "base/wording.h"
#include "io/decoded_source.h"

namespace tlview {
namespace {

// A stretch of another source, which grows while it is streamed.
class Slice final : public Source {
 public:
  Slice(std::shared_ptr<Source> whole, uint64_t start) : whole_(std::move(whole)), start_(start) {}

  void extend(size_t bytes) { size_ += bytes; }

  Result<size_t> read(uint64_t offset, std::span<char> buffer) override {
    if (offset >= size_) return size_t{0};
    const auto size = static_cast<size_t>(std::min<uint64_t>(buffer.size(), size_ - offset));
    return whole_->read(start_ + offset, buffer.first(size));
  }

 private:
  std::shared_ptr<Source> whole_;
  uint64_t start_;
  uint64_t size_ = 0;
};

}  // namespace

// As a sink, it takes the file's unpacked bytes.
class ArchiveReader::Entry final : public ChunkSink {
 public:
  Entry(std::string name, std::shared_ptr<Slice> stored, std::unique_ptr<Decoder> decoder,
        EntryReceiver& receiver)
      : name_(std::move(name)), stored_(std::move(stored)) {
    if (decoder) unpacked_ = std::make_shared<DecodedSource>(stored_, std::move(decoder));
    next_ = receiver.open(name_, unpacked_ ? std::shared_ptr<Source>(unpacked_) : stored_);
    wanted_ = next_ != nullptr;
  }

  const std::string& name() const { return name_; }

  void append(std::string_view bytes) {
    stored_->extend(bytes.size());
    if (wanted_) wanted_ = unpacked_ ? unpacked_->stream(bytes, false, *this) : feed(bytes);
  }

  bool feed(std::string_view chunk) override {
    crc_ = crc32_z(crc_, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size());
    return next_->feed(chunk);
  }

  void finish() override {
    if (wanted_ && unpacked_) wanted_ = unpacked_->stream({}, true, *this);
    if (next_) next_->finish();
  }

  // Empty if there is none, as far as the file was read.
  std::string damage(std::optional<uint32_t> crc) const {
    if (unpacked_ && !unpacked_->damage().empty())
      return concat("in ", code(name_), ", ", unpacked_->damage());
    return wanted_ && crc && crc != crc_ ? code(name_) + " does not match its checksum" : "";
  }

 private:
  std::string name_;
  std::shared_ptr<Slice> stored_;
  std::shared_ptr<DecodedSource> unpacked_;
  std::unique_ptr<ChunkSink> next_;
  uLong crc_ = 0;
  bool wanted_ = false;
};

ArchiveReader::ArchiveReader(std::shared_ptr<Source> archive, EntryReceiver& receiver)
    : archive_(std::move(archive)), receiver_(receiver) {}

ArchiveReader::~ArchiveReader() = default;

bool ArchiveReader::feed(std::string_view chunk) {
  pending_ += chunk;
  std::string_view input = pending_;
  while (step(input)) {
  }
  const size_t used = pending_.size() - input.size();
  pending_.erase(0, used);
  pending_offset_ += used;
  return true;
}

void ArchiveReader::finish() {
  if (entry_) {
    entry_->append(pending_);
    entry_->finish();
  }
  if (!is_whole())
    report(concat("the archive is cut off", entry_ ? " in " + code(entry_->name()) : ""));
}

uint64_t ArchiveReader::offset_of(std::string_view input) const {
  return pending_offset_ + pending_.size() - input.size();
}

void ArchiveReader::begin_entry(std::string name, std::string_view input,
                                std::unique_ptr<Decoder> decoder) {
  entry_ =
      std::make_unique<Entry>(std::move(name), std::make_shared<Slice>(archive_, offset_of(input)),
                              std::move(decoder), receiver_);
}

void ArchiveReader::pass_on(std::string_view& input, size_t size) {
  if (entry_ && size != 0) entry_->append(input.substr(0, size));
  input.remove_prefix(size);
}

void ArchiveReader::end_entry(std::optional<uint32_t> crc) {
  if (!entry_) return;
  entry_->finish();
  if (const std::string damage = entry_->damage(crc); !damage.empty()) report(damage);
  entry_.reset();
}

}  // namespace tlview
