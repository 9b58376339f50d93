#pragma once

#include "redact/logs/redactor.h"
#include "redact/text/text_filter.h"

namespace tlview::redact {

// Writes the selected processes' TORCH_TRACE records again, one process after another, with all of
// their text passed through `filter` and their checksums recomputed. Damaged lines are left out.
// `output` is null for a pass that only looks. Stops early if `output` wants no more.
void rewrite_trace(Analyses& analyses, const Options& options, TextFilter& filter,
                   Redaction& redaction, ChunkSink* output);

}  // namespace tlview::redact
