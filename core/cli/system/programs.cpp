#include "cli/system/programs.h"

namespace tlview::cli {

Result<Captured> Captured::from(Ending ending, const Descriptor& output, const Descriptor& errors) {
  TL_TRY(std::string output_text, output.read_all());
  TL_TRY(std::string errors_text, errors.read_all());
  return Captured{ending, std::move(output_text), std::move(errors_text)};
}

}  // namespace tlview::cli
