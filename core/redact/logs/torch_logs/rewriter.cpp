#include "redact/logs/torch_logs/rewriter.h"

#include <algorithm>

#include "base/text.h"
#include "importers/torch_logs/coverage.h"
#include "redact/logs/input_lines.h"
#include "redact/logs/torch_logs/marks.h"
#include "redact/logs/torch_logs/message_filter.h"
#include "redact/logs/torch_logs/outline.h"
#include "redact/logs/torch_logs/owners.h"

namespace tlview::redact {
namespace {

using Lines = std::vector<std::string>;

// The options in a pasted command, which tell "none" from "not logged".
std::string command_outline(std::string_view line) {
  const std::string_view setting = torch_logs::setting_in_command(line);
  return setting.empty() ? "" : concat("TORCH_LOGS=", setting, " python");
}

class InputRewriter {
 public:
  InputRewriter(const Analyses& analyses, const Input& input, Level level,
                const ChangedSources* changed, MarkWriter& marks, TextFilter& filter,
                Redaction& redaction)
      : selected_(analyses.processes()),
        input_(input),
        level_(level),
        changed_(changed),
        marks_(marks),
        filter_(filter),
        redaction_(redaction),
        owners_(analyses.log(), input),
        is_all_selected_(std::ranges::all_of(
            owners_.processes(), [&](const Process* each) { return is_selected(each); })) {}

  // The lines that take the passage's place.
  std::string rewrite(const Passage& passage) {
    const Owners::Owner owner = owners_.of(passage);
    if (!is_all_selected_ && !is_selected(owner.process)) return {};
    redaction_.tally.place = {&input_, passage.positions.front().line};
    marks_.look_at(passage.first.lead);
    Stream& stream = begin(passage);
    if (owner.record != nullptr) stream.compile = owner.process->compile_of(*owner.record);
    Lines lines = level_ == Level::kStructure ? outline(passage, stream) : scrub(passage, stream);
    if (lines.empty() && is_first_of_compile(passage, stream)) lines.emplace_back();
    stream.id = {passage.first.id, passage.first.attempt};
    if (!passage.is_continued) ++(lines.empty() ? redaction_.dropped_records : redaction_.records);
    if (lines.empty()) return {};

    redaction_.tally.place.line = passage.positions.front().line;
    const MarkWriter::Marks marks = marks_.write(input_, passage);
    std::string written;
    for (const std::string& line : lines)
      written += concat(written.empty() ? marks.first : marks.later, line, '\n');
    return written;
  }

 private:
  struct Stream {
    MessageFilter message;  // the open one, which may come in several passages
    bool has_begun = false;
    std::pair<CompileId, uint16_t> id;  // and attempt, of the last message
    const Compile* compile = nullptr;   // of the last record
    uint64_t error_end = 0;             // of the last uncaught exception
  };

  bool is_selected(const Process* process) const {
    return std::ranges::find(selected_, process) != selected_.end();
  }

  // Its prefix may be all that shows the compile.
  static bool is_first_of_compile(const Passage& passage, const Stream& stream) {
    return passage.first.id && stream.id != std::pair(passage.first.id, passage.first.attempt);
  }

  Stream& begin(const Passage& passage) {
    while (passage.stream >= streams_.size()) streams_.push_back({{filter_, level_}});
    Stream& stream = streams_[passage.stream];
    if (!passage.is_continued && !passage.is_output) {
      torch_logs::Line first = passage.first;
      first.text = before(passage.text, "\n");
      stream.message = {filter_, level_, first};
      if (stream.message.shows_architecture()) {
        redaction_.tally.add(Kind::kArchitecture,
                             first.artifact.empty() ? "graph" : first.artifact);
        redaction_.tally.end_line({}, {});
      }
    }
    if (!std::exchange(stream.has_begun, true) && !passage.is_output) stream.message.assume_frame();
    return stream;
  }

  // Takes a stream's lines in order. Only an exception has a record that starts with no prefix.
  bool is_in_error(const Passage& passage, size_t index, Stream& stream) const {
    const uint64_t offset = passage.positions[index].offset;
    if (index != 0 || !passage.first.has_prefix()) {
      if (const Record* record = owners_.at(offset).record)
        stream.error_end = offset + record->size;
    }
    return offset < stream.error_end;
  }

  Lines scrub(const Passage& passage, Stream& stream) {
    const bool drops_output = passage.is_output && level_ >= Level::kSource;
    Lines kept;
    std::string_view rest = passage.text;
    for (size_t i = 0; i < passage.positions.size(); ++i) {
      const std::string_view line = take_line(rest);
      redaction_.tally.place.line = passage.positions[i].line;
      // Output that is to go is filtered too, so that the report shows what is in it.
      std::optional<std::string> scrubbed = stream.message.line(line);
      if (drops_output && !is_in_error(passage, i, stream)) {
        keep_command(line, kept);
      } else if (scrubbed) {
        // A later line must not move up to the prefix.
        if (kept.empty() && i != 0 && !passage.is_output) kept.emplace_back();
        kept.push_back(std::move(*scrubbed));
      }
    }
    return kept;
  }

  void keep_command(std::string_view line, Lines& kept) {
    if (const std::string command = command_outline(line); !command.empty())
      kept.push_back(filter_.text(command, Context::kKey));
  }

  Lines outline(const Passage& passage, Stream& stream) {
    Lines kept;
    std::string own;
    std::string error;
    std::string_view rest = passage.text;
    for (size_t i = 0; i < passage.positions.size(); ++i) {
      const std::string_view line = take_line(rest);
      (is_in_error(passage, i, stream) ? error : own) += concat(line, '\n');
      if (passage.is_output) keep_command(line, kept);
    }
    const torch_logs::MessageKind kind = stream.message.kind();
    const bool is_repeat = kind == torch_logs::MessageKind::kSourceLine && passage.first.id &&
                           !is_first_of_compile(passage, stream);
    std::string text;
    if (!passage.is_continued && !is_repeat)
      text = outline_message(kind, passage.first.artifact, own, stream.compile, *changed_);
    if (!error.empty()) text += concat(passage.is_output ? "" : "\n", outline_tracebacks(error));
    for (rest = text; !rest.empty();) {
      if (std::optional<std::string> scrubbed = stream.message.line(take_line(rest)))
        kept.push_back(std::move(*scrubbed));
    }
    return kept;
  }

  const Processes& selected_;
  const Input& input_;
  Level level_;
  const ChangedSources* changed_;
  MarkWriter& marks_;
  TextFilter& filter_;
  Redaction& redaction_;
  Owners owners_;
  bool is_all_selected_;
  std::vector<Stream> streams_;
};

}  // namespace

void rewrite_console_log(Analyses& analyses, const Options& options, TextFilter& filter,
                         Redaction& redaction, ChunkSink* output) {
  std::optional<ChangedSources> changed;
  if (options.level == Level::kStructure) changed.emplace(analyses);
  MarkWriter marks(analyses.log(), filter);
  bool is_wanted = true;
  for (const Input* input : selected_inputs(analyses)) {
    InputRewriter rewriter(analyses, *input, options.level, changed ? &*changed : nullptr, marks,
                           filter, redaction);
    for_each_passage(*input, [&](const Passage& passage) {
      const std::string lines = rewriter.rewrite(passage);
      is_wanted = output == nullptr || lines.empty() || output->feed(lines);
      return is_wanted;
    });
    if (!is_wanted) return;
  }
}

}  // namespace tlview::redact
