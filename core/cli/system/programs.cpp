#include "cli/system/programs.h"

namespace tlview::cli {

Result<Captured> Captured::from(Ending ending, const Descriptor& output, const Descriptor& errors) {
  Result<std::string> output_text = output.read_all();
  if (!output_text) return output_text.error();
  Result<std::string> errors_text = errors.read_all();
  if (!errors_text) return errors_text.error();
  return Captured{ending, std::move(*output_text), std::move(*errors_text)};
}

}  // namespace tlview::cli
