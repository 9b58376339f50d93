#pragma once

#include "redact/logs/redactor.h"
#include "redact/text/text_filter.h"

namespace tlview::redact {

// Writes the selected processes' console output again, message by message, with all of its text
// passed through `filter`. `output` is null for a pass that only looks. Stops early if `output`
// wants no more.
void rewrite_console_log(Analyses& analyses, const Options& options, TextFilter& filter,
                         Redaction& redaction, ChunkSink* output);

}  // namespace tlview::redact
