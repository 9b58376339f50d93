#include "cli/system/machine.h"

#include <random>

#include "cli/system/variables.h"

namespace tlview::cli {

std::string host_name() { return variable("COMPUTERNAME"); }

std::string user_name() { return variable("USERNAME"); }

uint32_t random_bits() { return std::random_device("rand_s")(); }

}  // namespace tlview::cli
