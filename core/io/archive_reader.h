#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/archive.h"
#include "io/decoder.h"

namespace tlview {

// What the formats of archive have in common: waiting for whole headers, and making each file a
// source that is read from the archive's.
class ArchiveReader : public ChunkSink {
 public:
  ArchiveReader(std::shared_ptr<Source> archive, EntryReceiver& receiver);
  ~ArchiveReader() override;

  bool feed(std::string_view chunk) final;
  void finish() final;

 protected:
  // Removes what it has used from `input`. Returns false if it needs more.
  virtual bool step(std::string_view& input) = 0;
  // Whether the archive may end here.
  virtual bool is_whole() const = 0;

  // The file's bytes start at `input`. `decoder` is null if they are not packed.
  void begin_entry(std::string name, std::string_view input, std::unique_ptr<Decoder> decoder);
  // Moves `size` bytes from `input` to the file that has begun; if none has, drops them.
  void pass_on(std::string_view& input, size_t size);
  void end_entry(std::optional<uint32_t> crc);

  uint64_t offset_of(std::string_view input) const;
  void report(std::string_view damage) { receiver_.report_damage(damage); }

 private:
  class Entry;

  std::shared_ptr<Source> archive_;
  EntryReceiver& receiver_;
  std::string pending_;
  uint64_t pending_offset_ = 0;
  std::unique_ptr<Entry> entry_;
};

}  // namespace tlview
