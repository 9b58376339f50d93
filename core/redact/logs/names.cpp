#include "redact/logs/names.h"

#include "base/text.h"

namespace tlview::redact {

std::string rewrite_operator(TextFilter& filter, std::string_view name) {
  const std::string_view overload = consume_suffix(name, ".default") ? ".default" : "";
  if (contains(name, "::")) return concat(filter.symbol(name, kUnknownSymbol), overload);
  return concat(replace_all(filter.symbol(replace_all(name, ".", "::"), kUnknownSymbol), "::", "."),
                overload);
}

std::string rewrite_users_name(TextFilter& filter, std::string_view name) {
  return filter.function(name, "model.py");
}

}  // namespace tlview::redact
