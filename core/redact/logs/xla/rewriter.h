#pragma once

#include "redact/logs/redactor.h"
#include "redact/text/text_filter.h"

namespace tlview::redact {

// The logs of XLA and Lazy Tensor Core, and C++ stack traces, line by line. From `source` up the
// program's own output goes, and at `structure` the text of graphs.
void rewrite_xla_log(Analyses& analyses, const Options& options, TextFilter& filter,
                     Redaction& redaction, ChunkSink* output);

}  // namespace tlview::redact
