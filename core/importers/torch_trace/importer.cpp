#include "importers/torch_trace/importer.h"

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
    return std::make_unique<RecordSplitter>(log_, input, builders_);
  }

  void finish() override {
    for (ProcessBuilder& builder : builders_) {
      if (builder.strings().may_be_forked()) adopt_parent_strings(builder);
    }
    for (ProcessBuilder& builder : builders_) builder.finish();
  }

 private:
  // The log does not name a child's parent. Take the last process of its rank to start before it.
  void adopt_parent_strings(ProcessBuilder& child) {
    ProcessBuilder* parent = nullptr;
    for (ProcessBuilder& candidate : builders_) {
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
  std::deque<ProcessBuilder> builders_;
};

}  // namespace

std::unique_ptr<Importer> make_importer(Log& log) { return std::make_unique<TraceImporter>(log); }

}  // namespace tlview::torch_trace
