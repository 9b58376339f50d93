#include "importers/torch_logs/importer.h"

#include <map>
#include <set>

#include "base/text.h"
#include "importers/torch_logs/message_splitter.h"
#include "messages/raised_error.h"

namespace tlview::torch_logs {
namespace {

class ConsoleImporter final : public Importer {
 public:
  explicit ConsoleImporter(Log& log) : log_(log) {}

  std::string_view format() const override { return "torch_logs"; }

  Match match(std::string_view head) const override {
    if (is_binary(head)) return Match::kNone;
    LineParser parser;
    Match best = Match::kNone;
    while (!head.empty()) {
      const Line& line = parser.parse(take_line(head));
      if (line.id || starts_raised_error(line.text) ||
          (line.has_prefix() && classify(line) > MessageKind::kTagged))
        return Match::kGood;
      if (line.has_prefix()) best = Match::kFaint;
    }
    return best;
  }

  std::unique_ptr<ChunkSink> open(Input& input, std::string_view /*head*/) override {
    return std::make_unique<MessageSplitter>(log_, input);
  }

  // TORCH_LOGS_OUT writes a copy of what is printed. Only the console has the exceptions.
  void finish() override {
    std::map<std::pair<uint64_t, std::string_view>, const Process*> fullest;
    const auto is_timed = [&](const Process& process) {
      return process.input->format == format() && process.pid != 0;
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

 private:
  Log& log_;
};

}  // namespace

std::unique_ptr<Importer> make_importer(Log& log) { return std::make_unique<ConsoleImporter>(log); }

}  // namespace tlview::torch_logs
