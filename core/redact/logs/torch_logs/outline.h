#pragma once

#include <string>

#include "importers/torch_logs/message.h"
#include "redact/logs/outlines.h"

namespace tlview::redact {

// The `structure` level: what diagnosis needs of a message. A kind that is not named here keeps
// nothing. `compile` is the one that it belongs to, if any.
std::string outline_message(torch_logs::MessageKind kind, std::string_view artifact,
                            std::string_view text, const Compile* compile,
                            const ChangedSources& changes);

}  // namespace tlview::redact
