#include "redact/logs/xla/rewriter.h"

#include <algorithm>
#include <map>

#include "analysis/ops/lazy_graphs.h"
#include "base/text.h"
#include "importers/xla/line.h"
#include "redact/logs/input_lines.h"
#include "redact/logs/torch_logs/marks.h"
#include "redact/logs/xla/graph_line.h"
#include "redact/logs/xla/text_rewriter.h"

namespace tlview::redact {
namespace {

class XlaInputRewriter {
 public:
  XlaInputRewriter(const Analyses& analyses, const Input& input, Level level, MarkWriter& marks,
                   TextFilter& filter, Redaction& redaction)
      : input_(input),
        graphs_view_(lazy_graphs_view(analyses.log())),
        level_(level),
        marks_(marks),
        filter_(filter),
        redaction_(redaction) {
    for (const Process* process : analyses.log().written_to(input)) {
      const bool is_selected = std::ranges::count(analyses.processes(), process) != 0;
      is_all_selected_ = is_all_selected_ && is_selected;
      if (is_selected) selected_tasks_.push_back(process->rank);
      for (const Record& record : process->records) graphs_[record.offset] = {process, &record};
    }
  }

  std::string rewrite(const InputLine& raw) {
    const std::string plain = without_colours(raw.text);
    const torch_logs::Line& line = cleaner_.clean(plain);
    if (!is_all_selected_ && std::ranges::count(selected_tasks_, line.task) == 0) return {};
    redaction_.tally.place = {.input = &input_, .line = raw.number, .view = "overview"};
    look_at_leads(plain, line);
    Writer& writer =
        writers_.try_emplace(std::string(line.writer), Writer{{filter_, level_}}).first->second;
    const std::optional<std::string> text = rewrite_text(raw, line.text, writer);
    const bool is_blank = text && text->empty();
    if (!line.text.empty()) ++(text && !is_blank ? redaction_.records : redaction_.dropped_records);
    if (!text) return {};
    if (std::exchange(writer.is_after_blank, is_blank) && is_blank && !line.text.empty()) return {};
    return concat(marks_.write(input_, {.first = line}).first, *text, '\n');
  }

 private:
  struct Graph {
    const Process* process = nullptr;
    const Record* record = nullptr;
  };

  struct Writer {
    XlaTextRewriter text;
    Graph graph;  // the latest
    bool is_after_blank = false;
  };

  // A launcher's prefix, and whatever else stood before XLA's own text.
  void look_at_leads(std::string_view plain, const torch_logs::Line& line) {
    marks_.look_at(line.lead);
    const size_t known = std::min(line.lead.size() + line.prefix.size(), plain.size());
    marks_.look_at(before_last(plain.substr(known), line.text));
  }

  std::optional<std::string> rewrite_text(const InputLine& raw, std::string_view text,
                                          Writer& writer) {
    Tally& tally = redaction_.tally;
    const auto begun = graphs_.find(raw.offset);
    if (begun != graphs_.end()) writer.graph = begun->second;
    const auto& [process, record] = writer.graph;
    if (record == nullptr || raw.offset >= record->offset + record->size ||
        text.starts_with("Graph Hash: ")) {
      tally.place.view = writer.text.view_of(text);
      if (tally.place.view == "graphs") tally.place.view = graphs_view_;
      return writer.text.rewrite(text);
    }
    tally.place = {&input_, raw.number, process, record};
    if (begun != graphs_.end()) {
      tally.add(Kind::kArchitecture, "graph");
      tally.end_line({}, {});
    }
    if (level_ == Level::kStructure) return std::nullopt;
    return rewrite_graph_line(filter_, text);
  }

  const Input& input_;
  std::string_view graphs_view_;
  Level level_;
  MarkWriter& marks_;
  TextFilter& filter_;
  Redaction& redaction_;
  bool is_all_selected_ = true;
  std::vector<std::optional<uint32_t>> selected_tasks_;
  std::map<uint64_t, Graph> graphs_;  // by offset
  xla::LineCleaner cleaner_;
  std::map<std::string, Writer> writers_;
};

}  // namespace

void rewrite_xla_log(Analyses& analyses, const Options& options, TextFilter& filter,
                     Redaction& redaction, ChunkSink* output) {
  MarkWriter marks(analyses.log(), filter);
  for (const Input* input : selected_inputs(analyses)) {
    XlaInputRewriter rewriter(analyses, *input, options.level, marks, filter, redaction);
    if (!rewrite_lines(*input, output,
                       [&](const InputLine& line) { return rewriter.rewrite(line); }))
      return;
  }
}

}  // namespace tlview::redact
