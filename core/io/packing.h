#pragma once

#include "io/decoder.h"

// gzip, xz and zstd. A decoder reads every member, stream or frame of its file.

namespace tlview {

inline bool is_gzip(std::string_view head) { return head.starts_with("\x1f\x8b"); }
inline bool is_xz(std::string_view head) { return head.starts_with("\xFD\x37zXZ"); }
// pzstd starts with a frame that decoders skip.
inline bool is_zstd(std::string_view head) {
  return head.starts_with("\x28\xB5\x2F\xFD") || head.starts_with("\x50\x2A\x4D\x18");
}

std::unique_ptr<Decoder> make_gzip_decoder();
// For a file in a zip.
std::unique_ptr<Decoder> make_deflate_decoder();
std::unique_ptr<OnePassDecoder> make_xz_decoder();
std::unique_ptr<OnePassDecoder> make_zstd_decoder();

// For a decoder that cannot be copied, as zstd's and xz's cannot. Its output is deflated again in
// blocks, which are kept in memory, so that reaching any byte takes one block's work.
std::shared_ptr<StreamedSource> make_repacked_source(std::unique_ptr<OnePassDecoder> decoder);

// A sink that packs what it is fed into `output`. Finishing it does not finish `output`.
std::unique_ptr<ChunkSink> make_gzip_encoder(ChunkSink& output);

}  // namespace tlview
