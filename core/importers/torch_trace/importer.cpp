#include "importers/torch_trace/importer.h"

#include <list>
#include <map>
#include <ranges>
#include <set>

#include "base/text.h"
#include "importers/torch_trace/record_splitter.h"

namespace tlview::torch_trace {
namespace {

class TraceImporter final : public Importer {
 public:
  explicit TraceImporter(Log& log) : log_(log) {}

  std::string_view format() const override { return "torch_trace"; }

  Match match(std::string_view head) const override {
    while (!head.empty()) {
      const std::optional<RecordLine> line = RecordLine::parse(take_line(head));
      if (line && line->json.starts_with("{\"")) return Match::kCertain;
    }
    return Match::kNone;
  }

  std::unique_ptr<ChunkSink> open(Input& input, std::string_view /*head*/) override {
    return std::make_unique<RecordSplitter>(log_, input, builders_.front());
  }

  void absorb(Importer& later) override {
    builders_.splice(builders_.end(), static_cast<TraceImporter&>(later).builders_);
  }

  void finish() override {
    rank_by_file_names();
    for (ProcessBuilder& builder : builders_ | std::views::join) {
      if (builder.strings().may_be_forked()) adopt_parent_strings(builder);
    }
    for (ProcessBuilder& builder : builders_ | std::views::join) builder.finish();
  }

 private:
  // PyTorch names a file after its rank, which is how a log that was copied or edited is told from
  // its original. Several ranks in one file keep their own.
  void rank_by_file_names() {
    std::map<const Input*, std::set<uint32_t>> logged;
    for (ProcessBuilder& builder : builders_ | std::views::join) {
      if (const auto rank = builder.process().rank) logged[builder.process().input].insert(*rank);
    }
    for (ProcessBuilder& builder : builders_ | std::views::join) {
      Process& process = builder.process();
      std::string_view name = after(after_last(process.input->name, "/"), "torch_trace_rank_");
      const auto named = consume_integer<uint32_t>(name);
      if (named && logged[process.input].size() < 2) process.rank = named;
    }
  }

  // The log does not name a child's parent. Take the last process of its rank to start before it.
  void adopt_parent_strings(ProcessBuilder& child) {
    ProcessBuilder* parent = nullptr;
    for (ProcessBuilder& candidate : builders_ | std::views::join) {
      const Process& process = candidate.process();
      if (process.start <= child.process().start && process.rank == child.process().rank &&
          child.strings().could_descend_from(candidate.strings()) &&
          (parent == nullptr || parent->process().start < process.start)) {
        parent = &candidate;
      }
    }
    if (parent == nullptr) return;
    child.strings().inherit(parent->strings());
    child.process().is_forked = child.process().pid != parent->process().pid;
  }

  Log& log_;
  std::list<std::deque<ProcessBuilder>> builders_{1};  // its own, then those that it absorbed
};

}  // namespace

std::unique_ptr<Importer> make_importer(Log& log) { return std::make_unique<TraceImporter>(log); }

}  // namespace tlview::torch_trace
