#pragma once

#include <memory>
#include <string_view>

#include "io/source.h"

// Archives are read from front to back, by the header before each file. So they can come through a
// pipe, and one that is cut off gives all that it has.
namespace tlview {

// Takes the files of an archive, one after another.
class EntryReceiver {
 public:
  virtual ~EntryReceiver() = default;

  // `source` has the file's bytes as far as the sink has been fed. Null passes the file over.
  virtual std::unique_ptr<ChunkSink> open(std::string_view name,
                                          std::shared_ptr<Source> source) = 0;
  // `what` is part of a sentence, as a decoder's is.
  virtual void report_damage(std::string_view what) = 0;
};

bool is_zip(std::string_view head);
bool is_tar(std::string_view head);

// Feed either of them the bytes of `archive`.
std::unique_ptr<ChunkSink> make_zip_reader(std::shared_ptr<Source> archive,
                                           EntryReceiver& receiver);
std::unique_ptr<ChunkSink> make_tar_reader(std::shared_ptr<Source> archive,
                                           EntryReceiver& receiver);

}  // namespace tlview
