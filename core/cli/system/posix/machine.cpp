#include "cli/system/machine.h"

#include <unistd.h>

#include <array>
#include <random>

#include "cli/system/variables.h"

namespace tlview::cli {

std::string host_name() {
  std::array<char, 256> name{};
  return gethostname(name.data(), name.size() - 1) == 0 ? name.data() : "";
}

std::string user_name() { return variable("USER"); }

uint32_t random_bits() { return std::random_device("/dev/urandom")(); }

}  // namespace tlview::cli
