// The query API for JavaScript. A call takes its bytes from the request buffer and leaves its
// answer, or else an Error as JSON, in the response buffer. The first log that a module reads is
// the one asked about; a later one is what that is compared with.

#include <emscripten.h>

#include <optional>

#include "api/dispatch.h"
#include "base/json_writer.h"
#include "importers/loader.h"
#include "io/windowed_source.h"

namespace tlview {
namespace {

// Returns the bytes copied, or -1. Offsets are doubles because files can exceed 4 GB.
// clang-format off
EM_JS(int, host_read_at, (int file, double offset, char* buffer, size_t length), {
  const bytes = Module.readAt(file, offset, length >>> 0);
  if (!bytes) return -1;
  HEAPU8.set(bytes, buffer >>> 0);
  return bytes.length;
});

EM_JS(void, host_write, (const char* bytes, size_t length), {
  Module.write(HEAPU8.subarray(bytes >>> 0, (bytes >>> 0) + (length >>> 0)));
});
// Returns the number by which what was written can be read.
EM_JS(int, host_end_file, (), { return Module.endFile(); });
// clang-format on

class HostFile final : public WindowedSource {
 public:
  explicit HostFile(int file) : WindowedSource(kWindowBytes), file_(file) {}

 private:
  static constexpr size_t kWindowBytes = size_t{128} << 10U;

  Result<size_t> read_directly(uint64_t offset, std::span<char> buffer) override {
    const int size = host_read_at(file_, static_cast<double>(offset), buffer.data(), buffer.size());
    if (size < 0) return Error{"it has changed or moved since it was opened. Open it again."};
    return static_cast<size_t>(size);
  }

  int file_;
};

// The host keeps what is written, which may be far larger than the heap, and reads it back.
class HostOutput final : public api::Output {
 public:
  Status begin_file(const std::string& /*name*/) override { return Done{}; }
  bool feed(std::string_view chunk) override {
    host_write(chunk.data(), chunk.size());
    return true;
  }
  Result<File> end_file() override {
    return File{"the redacted log", std::make_shared<HostFile>(host_end_file())};
  }
};

struct Bridge {
  std::string request;
  std::string response;
  Loader loader;
  std::unique_ptr<ChunkSink> file;
  std::optional<api::Session> session;

  std::string_view take(size_t size) const { return std::string_view(request).substr(0, size); }

  bool respond(Result<std::string> answer) {
    response = answer ? std::move(*answer) : write_json(answer.error());
    return static_cast<bool>(answer);
  }
};

Bridge& bridge() {
  static Bridge instance;
  return instance;
}

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE char* tlview_request_buffer(size_t size) {
  if (bridge().request.size() < size) bridge().request.resize(size);
  return bridge().request.data();
}

EMSCRIPTEN_KEEPALIVE const char* tlview_response_data() { return bridge().response.data(); }

EMSCRIPTEN_KEEPALIVE size_t tlview_response_size() { return bridge().response.size(); }

EMSCRIPTEN_KEEPALIVE void tlview_begin_file(int file, size_t name_size) {
  bridge().file =
      bridge().loader.open(std::string(bridge().take(name_size)), std::make_shared<HostFile>(file));
}

EMSCRIPTEN_KEEPALIVE bool tlview_feed(size_t size) {
  return bridge().file->feed(bridge().take(size));
}

EMSCRIPTEN_KEEPALIVE void tlview_end_file() { std::exchange(bridge().file, nullptr)->finish(); }

EMSCRIPTEN_KEEPALIVE bool tlview_finish(bool is_beginning) {
  Result<std::unique_ptr<Log>> log = std::exchange(bridge().loader, Loader()).finish();
  if (!log) return bridge().respond(log.error());
  (*log)->is_beginning = is_beginning;
  if (bridge().session) {
    bridge().session->compare_with(api::Session(std::move(*log)));
  } else {
    bridge().session.emplace(std::move(*log));
  }
  return bridge().respond(std::string());
}

// In place of tlview_finish: gives the digest of the files that were read, and forgets them.
EMSCRIPTEN_KEEPALIVE bool tlview_digest() {
  Result<std::unique_ptr<Log>> log = std::exchange(bridge().loader, Loader()).finish();
  if (!log) return bridge().respond(log.error());
  return bridge().respond(api::Session(std::move(*log)).ask(api::DigestRequest()));
}

// The buffer holds the request as JSON, then any bytes that it is about.
EMSCRIPTEN_KEEPALIVE bool tlview_query(size_t request_size, size_t size) {
  HostOutput output;
  const api::Means means = {.session = bridge().session ? &*bridge().session : nullptr,
                            .bytes = bridge().take(size).substr(request_size),
                            .output = &output};
  return bridge().respond(api::answer_json(parse_request(bridge().take(request_size)), means));
}

}  // extern "C"

}  // namespace tlview
