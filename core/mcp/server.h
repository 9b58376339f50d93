#pragma once

#include <string>
#include <string_view>

#include "base/json.h"
#include "mcp/calls.h"

namespace tlview::mcp {

constexpr size_t kMaxMessageBytes = 1'000'000;

// The Model Context Protocol, for clients that begin with `initialize` and for those that name a
// revision in each request. It keeps nothing between messages.
struct Server {
  std::string_view version;
  Json tools;
  Opener open;

  // One line without its newline, or nothing if the message calls for no reply.
  std::string reply_to(std::string_view message) const;
};

}  // namespace tlview::mcp
