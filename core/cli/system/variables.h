#pragma once

#include <cstdlib>
#include <string>

namespace tlview::cli {

// An environment variable; empty if it is not set.
inline std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// For the programs that are started from now on.
void set_variable(const char* name, const std::string& value);

// Between the entries of a variable such as PATH.
char list_separator();

}  // namespace tlview::cli
