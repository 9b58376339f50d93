#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/result.h"
#include "cli/system/descriptor.h"

namespace tlview::cli {

// A TCP socket on the loopback interface, closed when it goes.
class Socket {
 public:
  // Port 0 is any that is free.
  static Result<Socket> listen(uint16_t port);

  uint16_t port() const;
  Result<Socket> accept() const;

  // Returns the bytes read: none once the peer has gone, or has been silent for too long.
  size_t receive(std::span<char> buffer) const;
  // False once the peer has gone.
  bool send(std::string_view bytes) const;

 private:
  explicit Socket(int number);

  Descriptor descriptor_;
};

}  // namespace tlview::cli
