#pragma once

#include <functional>
#include <string_view>

#include "redact/text/kinds.h"

namespace tlview::redact {

using Found = std::function<void(Kind kind, std::string_view text)>;

// Reports what can be told by its form, or by the name that it is given: credentials, values of
// environment variables, and the users, hosts and addresses in URLs and elsewhere.
void find_secrets(std::string_view line, const Found& found);

// Reports a value if its name says that it is a credential, a user or a host.
void find_named_value(std::string_view name, std::string_view value, const Found& found);

}  // namespace tlview::redact
