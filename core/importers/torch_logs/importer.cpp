#include "importers/torch_logs/importer.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"
#include "importers/torch_logs/message_splitter.h"

namespace tlview::torch_logs {
namespace {

class ConsoleImporter final : public Importer {
 public:
  explicit ConsoleImporter(Log& log) : log_(log) {}

  std::string_view format() const override { return kTorchLogs.name; }

  Match match(std::string_view head) const override {
    if (is_binary(head)) return Match::kNone;
    LineParser parser;
    Match best = Match::kNone;
    while (!head.empty()) {
      const Line& line = parser.parse(take_line(head));
      if (is_about_compiling(line)) return Match::kGood;
      if (line.has_prefix()) best = Match::kFaint;
    }
    return best;
  }

  std::unique_ptr<ChunkSink> open(Input& input, std::string_view /*head*/) override {
    return std::make_unique<MessageSplitter>(log_, input);
  }

  void finish() override {
    drop_copies();
    rank_by_log_folders();
    mark_forks();
  }

 private:
  bool is_own(const Process& process) const {
    return process.input->format == format() && process.input->digest == nullptr;
  }

  std::vector<Process*> own_processes() const {
    std::vector<Process*> own;
    for (const auto& process : log_.processes) {
      if (is_own(*process)) own.push_back(process.get());
    }
    return own;
  }

  // With no process group, only the folders of `torchrun --log-dir` tell: attempt_0/3/stderr.log.
  void rank_by_log_folders() {
    const std::vector<Process*> own = own_processes();
    if (std::ranges::any_of(own, [](const Process* each) { return each->rank.has_value(); }))
      return;
    for (Process* process : own) {
      const std::vector<std::string_view> parts = split(process->input->name, "/");
      if (parts.size() > 2 && parts[parts.size() - 3].starts_with("attempt_"))
        process->rank = parse_integer<uint32_t>(parts[parts.size() - 2]);
    }
  }

  // A child prints with its parent's rank, and unlike a later run does so before the parent is
  // done.
  void mark_forks() {
    std::map<std::pair<const Input*, uint32_t>, const Process*> parents;
    for (Process* process : own_processes()) {
      if (!process->rank || process->compiles.empty() || process->records.empty()) continue;
      const Process*& parent = parents[{process->input, *process->rank}];
      process->is_forked =
          parent != nullptr && process->records.front().line < parent->records.back().line;
      if (!process->is_forked) parent = process;
    }
  }

  // TORCH_LOGS_OUT writes a copy of what is printed. Only the console has the exceptions.
  void drop_copies() {
    std::map<std::pair<uint64_t, std::string_view>, const Process*> fullest;
    const auto is_timed = [&](const Process& process) {
      return is_own(process) && process.pid != 0;
    };
    for (const auto& process : log_.processes) {
      if (!is_timed(*process)) continue;
      const Process*& known = fullest[{process->pid, process->start}];
      if (known == nullptr || known->record_count < process->record_count) known = process.get();
    }
    std::set<const Process*> copies;
    for (const auto& process : log_.processes) {
      const Process* known =
          is_timed(*process) ? fullest[{process->pid, process->start}] : process.get();
      if (known->input != process->input && known->rank == process->rank)
        copies.insert(process.get());
    }
    std::erase_if(log_.processes,
                  [&](const auto& process) { return copies.contains(process.get()); });
  }

  Log& log_;
};

}  // namespace

std::unique_ptr<Importer> make_importer(Log& log) { return std::make_unique<ConsoleImporter>(log); }

}  // namespace tlview::torch_logs
