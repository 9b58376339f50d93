#include "cli/background_writer.h"

namespace tlview::cli {
namespace {

bool write_piece(const BackgroundWriter::Piece& piece) {
  auto& [path, name, file] = *piece.target;
  if (!file) file.reset(std::fopen(path.string().c_str(), "wb"));
  if (!file && errno == ENOENT) {
    std::error_code seen_on_opening;
    std::filesystem::create_directories(path.parent_path(), seen_on_opening);
    file.reset(std::fopen(path.string().c_str(), "wb"));
  }
  return file &&
         std::fwrite(piece.bytes.data(), 1, piece.bytes.size(), file.get()) == piece.bytes.size() &&
         (!piece.is_last || std::fclose(file.release()) == 0);
}

Status write_pieces(const std::vector<BackgroundWriter::Piece>& pieces) {
  for (const BackgroundWriter::Piece& piece : pieces) {
    if (!write_piece(piece))
      return Error{concat("Cannot write ", piece.target->name, ": ", system_error().message)};
  }
  return Done{};
}

}  // namespace

void BackgroundWriter::add(Piece piece) {
  constexpr size_t kBatchBytes = size_t{4} << 20U;
  if (error_) return;
  batch_bytes_ += piece.bytes.size();
  batch_.push_back(std::move(piece));
  if (batch_bytes_ >= kBatchBytes) send_batch();
}

void BackgroundWriter::fail(Error error) {
  if (!error_) error_ = std::move(error);
}

void BackgroundWriter::wait() {
  if (const Status written = writing_.valid() ? writing_.get() : Done{}; !written)
    fail(written.error());
}

// Where no thread can be started, the work is left for the next wait.
void BackgroundWriter::send_batch() {
  wait();
  batch_bytes_ = 0;
  const auto pieces = std::make_shared<std::vector<Piece>>(std::exchange(batch_, {}));
  if (!error_)
    writing_ = std::async(std::launch::async | std::launch::deferred,
                          [pieces] { return write_pieces(*pieces); });
}

Status BackgroundWriter::finish() {
  if (!batch_.empty()) send_batch();
  wait();
  return error_ ? Status(*error_) : Done{};
}

}  // namespace tlview::cli
