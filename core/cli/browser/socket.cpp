#include "cli/browser/socket.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/time.h>

#include <algorithm>
#include <cerrno>

#include "base/text.h"

namespace tlview::cli {
namespace {

constexpr timeval kLongestSilence = {.tv_sec = 10, .tv_usec = 0};

}  // namespace

// A browser that we start must not inherit the port and keep it after we have gone.
Socket::Socket(int number) : descriptor_(number) {
  if (descriptor_) fcntl(number, F_SETFD, FD_CLOEXEC);
}

Result<Socket> Socket::listen(uint16_t port) {
  Socket listener(socket(AF_INET, SOCK_STREAM, 0));
  const int descriptor = listener.descriptor_.number();
  const int enabled = 1;
  sockaddr_in address = {};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  if (descriptor < 0 ||
      setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &enabled, sizeof enabled) != 0 ||
      bind(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      ::listen(descriptor, SOMAXCONN) != 0) {
    return cannot(concat("listen on port ", port));
  }
  return listener;
}

uint16_t Socket::port() const {
  sockaddr_in address = {};
  socklen_t size = sizeof address;
  getsockname(descriptor_.number(), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

Result<Socket> Socket::accept() const {
  for (;;) {
    Socket peer(::accept(descriptor_.number(), nullptr, nullptr));
    if (peer.descriptor_) {
      setsockopt(peer.descriptor_.number(), SOL_SOCKET, SO_RCVTIMEO, &kLongestSilence,
                 sizeof kLongestSilence);
      return peer;
    }
    if (errno != EINTR && errno != ECONNABORTED) return cannot("accept a connection");
  }
}

size_t Socket::receive(std::span<char> buffer) const {
  return std::max<ssize_t>(recv(descriptor_.number(), buffer.data(), buffer.size(), 0), 0);
}

bool Socket::send(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(descriptor_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    bytes.remove_prefix(std::max<ssize_t>(sent, 0));
  }
  return true;
}

}  // namespace tlview::cli
