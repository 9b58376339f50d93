#include "cli/shelf.h"

#include <list>

#include "cli/files.h"

namespace tlview::cli {
namespace {

// An index takes about 3% of its log's size.
constexpr size_t kMaxShelvedLogs = 64;
constexpr uint64_t kMaxShelvedBytes = 16'000'000'000;
constexpr size_t kSidesOfComparison = 2;

struct ShelvedLog {
  std::vector<std::string> paths;
  std::vector<FileState> files;
  api::Session session;
};

struct Shelf {
  bool is_used = false;
  std::list<ShelvedLog> logs;  // the last one asked for comes first

  void make_room() {
    uint64_t bytes = 0;
    size_t count = 0;
    logs.remove_if([&](const ShelvedLog& log) {
      for (const Input& input : log.session.log().inputs) bytes += input.bytes;
      ++count;
      return count > kSidesOfComparison && (count > kMaxShelvedLogs || bytes > kMaxShelvedBytes);
    });
  }
};

// Never destroyed, since freeing an index as the program ends would only take time.
Shelf& shelf() {
  static auto* const kShelf = new Shelf();
  return *kShelf;
}

Result<api::Session> read_session(std::span<const std::string> paths) {
  TL_TRY(std::unique_ptr<Log> log, load_paths(paths));
  return api::Session(std::move(log));
}

}  // namespace

void keep_logs_open() { shelf().is_used = true; }

Result<api::Session> open_session(std::span<const std::string> paths) {
  if (!shelf().is_used) {
    shelf().logs.clear();
    TL_TRY(const api::Session session, read_session(paths));
    return shelf().logs.emplace_front(ShelvedLog{.session = session}).session;
  }
  // Taken first, so that what is written during the reading counts as a change.
  TL_TRY(std::vector<FileState> files, states_of_files(paths));
  std::list<ShelvedLog>& logs = shelf().logs;
  const auto kept = std::ranges::find_if(
      logs, [&](const ShelvedLog& log) { return std::ranges::equal(log.paths, paths); });
  if (kept != logs.end() && kept->files == files) {
    logs.splice(logs.begin(), logs, kept);
    return kept->session;
  }
  if (kept != logs.end()) logs.erase(kept);
  TL_TRY(api::Session session, read_session(paths));
  logs.push_front({{paths.begin(), paths.end()}, std::move(files), session});
  shelf().make_room();
  return session;
}

}  // namespace tlview::cli
