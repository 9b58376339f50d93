#pragma once

#include "redact/logs/redactor.h"
#include "redact/text/text_filter.h"

namespace tlview::redact {

// Writes each dump again in its own form, with every module once. At `structure` that is what noise
// level 0 would have given.
void rewrite_dumps(Analyses& analyses, const Options& options, TextFilter& filter,
                   Redaction& redaction, ChunkSink* output);

}  // namespace tlview::redact
