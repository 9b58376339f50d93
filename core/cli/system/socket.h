#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "base/result.h"

namespace tlview::cli {

// A TCP socket on the loopback interface, closed when it goes.
class Socket {
 public:
  // Port 0 is any that is free.
  static Result<Socket> listen(uint16_t port);

  Socket(Socket&& other) noexcept : number_(std::exchange(other.number_, kNone)) {}
  ~Socket();

  uint16_t port() const;
  Result<Socket> accept() const;

  // Returns the bytes read: none once the peer has gone, or has been silent for too long.
  size_t receive(std::span<char> buffer) const;
  // False once the peer has gone.
  bool send(std::string_view bytes) const;

 private:
  static constexpr intptr_t kNone = -1;

  explicit Socket(intptr_t number);

  intptr_t number_;
};

}  // namespace tlview::cli
