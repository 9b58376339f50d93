# Builds the libraries that libraries.sh fetched, as tlview_deps.

foreach(name adler32 crc32 deflate gzclose gzlib gzread gzwrite inffast inflate inftrees trees zutil)
  list(APPEND zlib_sources "${TLVIEW_DEPS}/zlib/${name}.c")
endforeach()
add_library(tlview_deps STATIC ${zlib_sources} "${TLVIEW_DEPS}/simdjson/singleheader/simdjson.cpp")
target_include_directories(tlview_deps SYSTEM PUBLIC
  "${TLVIEW_DEPS}/include" "${TLVIEW_DEPS}/simdjson/singleheader" "${TLVIEW_DEPS}/zlib")
target_compile_options(tlview_deps PRIVATE -w
  $<$<AND:$<BOOL:${EMSCRIPTEN}>,$<COMPILE_LANGUAGE:CXX>>:-Os>)
target_compile_definitions(tlview_deps PRIVATE Z_HAVE_UNISTD_H)

# The decoders of xz and zstd, in their smallest configurations.
set(lzma "${TLVIEW_DEPS}/xz/src/liblzma")
foreach(name check/check check/crc32_small check/crc64_small check/sha256 common/block_decoder
    common/block_header_decoder common/block_util common/common common/filter_common
    common/filter_decoder common/filter_flags_decoder common/index_hash common/stream_decoder
    common/stream_flags_common common/stream_flags_decoder common/vli_decoder common/vli_size
    lz/lz_decoder lzma/lzma2_decoder lzma/lzma_decoder)
  list(APPEND lzma_sources "${lzma}/${name}.c")
endforeach()
add_library(tlview_lzma STATIC ${lzma_sources})
target_include_directories(tlview_lzma SYSTEM PUBLIC "${lzma}/api" PRIVATE "${lzma}/../common"
  "${lzma}/check" "${lzma}/common" "${lzma}/delta" "${lzma}/lz" "${lzma}/lzma" "${lzma}/rangecoder"
  "${lzma}/simple")
target_compile_definitions(tlview_lzma PRIVATE HAVE_STDBOOL_H HAVE_STDINT_H HAVE_INTTYPES_H
  HAVE_SMALL HAVE_FUNC_ATTRIBUTE_CONSTRUCTOR HAVE_DECODER_LZMA2 HAVE_CHECK_CRC32 HAVE_CHECK_CRC64
  HAVE_CHECK_SHA256)

set(zstd "${TLVIEW_DEPS}/zstd/lib")
foreach(name common/entropy_common common/error_private common/fse_decompress common/xxhash
    common/zstd_common decompress/huf_decompress decompress/zstd_ddict decompress/zstd_decompress
    decompress/zstd_decompress_block)
  list(APPEND zstd_sources "${zstd}/${name}.c")
endforeach()
add_library(tlview_zstd STATIC ${zstd_sources})
target_include_directories(tlview_zstd SYSTEM PUBLIC "${zstd}")
target_compile_definitions(tlview_zstd PRIVATE DYNAMIC_BMI2=0 HUF_FORCE_DECOMPRESS_X1
  ZSTD_DISABLE_ASM ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT ZSTD_NO_INLINE ZSTD_STRIP_ERROR_STRINGS
  ZSTD_TRACE=0)

foreach(library tlview_lzma tlview_zstd)
  target_compile_options(${library} PRIVATE -w $<IF:$<BOOL:${EMSCRIPTEN}>,-Os,-O2>)
  target_link_libraries(tlview_deps PUBLIC ${library})
endforeach()
