#include "redact/text/memo.h"

#include <xxhash.h>

namespace tlview::redact {

MemoKey::MemoKey(std::string_view scope, std::string_view text)
    : low(XXH64(text.data(), text.size(), XXH64(scope.data(), scope.size(), 0))),
      high(XXH64(text.data(), text.size(), ~low)) {}

}  // namespace tlview::redact
