#pragma once

#include <string>

#include "base/result.h"

namespace tlview::cli {

struct Token {
  std::string secret;
  std::string origin;  // for messages: "GH_TOKEN", "gh's login"
};

// Looks where gh does, in the same order.
Result<Token> find_token();

}  // namespace tlview::cli
