#pragma once

#include <functional>

#include "tlparse/contents.h"

namespace tlview::tlparse {

// The report of one log or one rank. `on_event` is shown the members of each timing event.
Contents write_log_report(const Context& context, const Processes& processes, Folder& folder,
                          const std::function<void(std::vector<JsonMember>&)>& on_event = {});

}  // namespace tlview::tlparse
