#include "cli/system/variables.h"

namespace tlview::cli {

void set_variable(const char* name, const std::string& value) { _putenv_s(name, value.c_str()); }

char list_separator() { return ';'; }

}  // namespace tlview::cli
