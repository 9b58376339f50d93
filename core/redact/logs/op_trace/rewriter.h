#pragma once

#include "redact/logs/redactor.h"
#include "redact/text/text_filter.h"

namespace tlview::redact {

// Keeps each line's numbers, and only the fields that the format has. At `structure`, no shapes.
void rewrite_op_trace(Analyses& analyses, const Options& options, TextFilter& filter,
                      Redaction& redaction, ChunkSink* output);

}  // namespace tlview::redact
