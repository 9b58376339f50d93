#include "store/compile_id.h"

#include "base/text.h"

namespace tlview {

std::string id_part(std::optional<uint32_t> part) { return part ? std::to_string(*part) : "-"; }

std::string CompileId::text() const {
  std::string of_frame = concat(id_part(frame), '/', id_part(number));
  if (!autograd) return of_frame;
  return frame || number ? concat('!', *autograd, '/', of_frame) : concat('!', *autograd);
}

}  // namespace tlview
