#include "redact/logs/redactor.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "redact/logs/comm_debug/rewriter.h"
#include "redact/logs/op_trace/rewriter.h"
#include "redact/logs/torch_logs/rewriter.h"
#include "redact/logs/torch_trace/rewriter.h"
#include "redact/logs/xla/rewriter.h"
#include "redact/text/scrubber.h"

namespace tlview::redact {
namespace {

struct Format {
  std::string_view name;  // as in Input::format
  void (*rewrite)(Analyses&, const Options&, TextFilter&, Redaction&, ChunkSink*);
  std::string_view file_name;  // for one process, whose label takes the star's place
};

constexpr auto kFormats = std::to_array<Format>({
    {"torch_trace", rewrite_trace, "dedicated_log_torch_trace_*_redacted.log"},
    {"torch_logs", rewrite_console_log, "*_redacted.log"},
    {"comm_debug", rewrite_dumps, "*_redacted.json"},
    {"op_trace", rewrite_op_trace, "*_redacted.jsonl"},
    {"xla", rewrite_xla_log, "*_redacted.log"},
});

Result<Format> format_of(const Process& process) {
  const auto format = std::ranges::find(kFormats, process.input->format, &Format::name);
  if (format != kFormats.end()) return *format;
  return Error{concat("tlview cannot redact a log of the format ", process.input->format, ".")};
}

Result<Redaction> run_both_passes(Analyses& analyses, const Options& options, ChunkSink* output) {
  const Result<Format> format = format_of(*analyses.processes().front());
  if (!format) return format.error();
  Knowledge knowledge;
  for (const Replacement& earlier : options.mapping) knowledge.pseudonyms.adopt(earlier);
  for (const std::string& word : options.words)
    knowledge.identities.add(Kind::kOwnWord, word, true);

  // A record that will be dropped may be the only one to show what a name is, so learn from them
  // all.
  {
    Learner learner(knowledge);
    Redaction unused;
    format->rewrite(analyses, Options{}, learner, unused, nullptr);
  }

  Redaction redaction;
  Scrubber scrubber(knowledge, options.level, redaction.tally);
  format->rewrite(analyses, options, scrubber, redaction, output);
  redaction.mapping.assign(knowledge.pseudonyms.all().begin(), knowledge.pseudonyms.all().end());
  return redaction;
}

}  // namespace

Result<Redaction> redact_log(Analyses& analyses, const Options& options, ChunkSink& output) {
  return run_both_passes(analyses, options, &output);
}

Result<Tally> find_private(Analyses& analyses, std::vector<std::string> words) {
  Result<Redaction> trial = run_both_passes(analyses, {Level::kSource, std::move(words)}, nullptr);
  if (!trial) return trial.error();
  return std::move(trial->tally);
}

Result<std::string> redacted_file_name(const Process& process) {
  const Result<Format> format = format_of(process);
  if (!format) return format.error();
  const std::string name = replace_all(format->file_name, "*", process.label);
  return process.modules && process.modules->is_table ? concat(before_last(name, "."), ".txt")
                                                      : name;
}

}  // namespace tlview::redact
