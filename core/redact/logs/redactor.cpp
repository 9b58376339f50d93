#include "redact/logs/redactor.h"

#include "redact/logs/torch_trace/rewriter.h"
#include "redact/text/scrubber.h"

namespace tlview::redact {
namespace {

Redaction run_both_passes(Analyses& analyses, const Options& options, ChunkSink* output) {
  Knowledge knowledge;
  for (const Replacement& earlier : options.mapping) knowledge.pseudonyms.adopt(earlier);
  for (const std::string& word : options.words)
    knowledge.identities.add(Kind::kOwnWord, word, true);

  // A record that will be dropped may be the only one to show what a name is, so learn from them
  // all.
  Learner learner(knowledge);
  Redaction unused;
  rewrite_trace(analyses, Options{}, learner, unused, nullptr);

  Redaction redaction;
  Scrubber scrubber(knowledge, options.level, redaction.tally);
  rewrite_trace(analyses, options, scrubber, redaction, output);
  redaction.mapping.assign(knowledge.pseudonyms.all().begin(), knowledge.pseudonyms.all().end());
  return redaction;
}

}  // namespace

Redaction redact_log(Analyses& analyses, const Options& options, ChunkSink& output) {
  return run_both_passes(analyses, options, &output);
}

Tally find_private(Analyses& analyses, std::vector<std::string> words) {
  return run_both_passes(analyses, {Level::kSource, std::move(words)}, nullptr).tally;
}

}  // namespace tlview::redact
