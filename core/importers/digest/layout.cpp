#include "importers/digest/layout.h"

#include "base/text.h"

namespace tlview::digest {

std::string identity_of(const Stack& stack) {
  std::string identity;
  for (const Frame& frame : stack)
    identity += concat(frame.file, '\0', frame.line, '\0', frame.function, '\0', frame.code, '\0');
  return identity;
}

}  // namespace tlview::digest
