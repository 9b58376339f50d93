#include "cli/system/variables.h"

namespace tlview::cli {

void set_variable(const char* name, const std::string& value) { setenv(name, value.c_str(), 1); }

char list_separator() { return ':'; }

}  // namespace tlview::cli
