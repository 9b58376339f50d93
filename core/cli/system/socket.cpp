#include "cli/system/socket.h"

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "base/text.h"

namespace tlview::cli {
namespace {

#ifdef _WIN32
using SocketHandle = SOCKET;
using ByteCount = int;
constexpr DWORD kLongestSilence = 10'000;
// Here SO_REUSEADDR would let another program take the port while we have it.
constexpr int kPortOption = SO_EXCLUSIVEADDRUSE;
constexpr int kSendFlags = 0;

SocketHandle new_socket() {
  WSADATA ignored;
  WSAStartup(MAKEWORD(2, 2), &ignored);
  return socket(AF_INET, SOCK_STREAM, 0);
}
void keep_from_children(SocketHandle handle) {
  SetHandleInformation(reinterpret_cast<HANDLE>(handle), HANDLE_FLAG_INHERIT, 0);
}
void close_socket(SocketHandle handle) { closesocket(handle); }
int socket_error() { return WSAGetLastError(); }
bool is_passing(int error) { return error == WSAEINTR || error == WSAECONNRESET; }
#else
using SocketHandle = int;
using ByteCount = size_t;
constexpr timeval kLongestSilence = {.tv_sec = 10, .tv_usec = 0};
constexpr int kPortOption = SO_REUSEADDR;
constexpr int kSendFlags = MSG_NOSIGNAL;

SocketHandle new_socket() { return socket(AF_INET, SOCK_STREAM, 0); }
void keep_from_children(SocketHandle handle) { fcntl(handle, F_SETFD, FD_CLOEXEC); }
void close_socket(SocketHandle handle) { close(handle); }
int socket_error() { return errno; }
bool is_passing(int error) { return error == EINTR || error == ECONNABORTED; }
#endif

SocketHandle native(intptr_t number) { return static_cast<SocketHandle>(number); }

template <typename Value>
bool set_option(intptr_t number, int option, const Value& value) {
  return setsockopt(native(number), SOL_SOCKET, option, reinterpret_cast<const char*>(&value),
                    sizeof value) == 0;
}

Error socket_cannot(std::string_view action) {
  return {concat("Cannot ", action, ": ", std::system_category().message(socket_error()), ".")};
}

}  // namespace

// A browser that we start must not inherit the port and keep it after we have gone.
Socket::Socket(intptr_t number) : number_(number) {
  if (number_ != kNone) keep_from_children(native(number_));
}

Socket::~Socket() {
  if (number_ != kNone) close_socket(native(number_));
}

Result<Socket> Socket::listen(uint16_t port) {
  Socket listener(static_cast<intptr_t>(new_socket()));
  const SocketHandle handle = native(listener.number_);
  sockaddr_in address = {};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  if (listener.number_ == kNone || !set_option(listener.number_, kPortOption, 1) ||
      bind(handle, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      ::listen(handle, SOMAXCONN) != 0) {
    return socket_cannot(concat("listen on port ", port));
  }
  return listener;
}

uint16_t Socket::port() const {
  sockaddr_in address = {};
  socklen_t size = sizeof address;
  getsockname(native(number_), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

Result<Socket> Socket::accept() const {
  for (;;) {
    Socket peer(static_cast<intptr_t>(::accept(native(number_), nullptr, nullptr)));
    if (peer.number_ != kNone) {
      set_option(peer.number_, SO_RCVTIMEO, kLongestSilence);
      return peer;
    }
    if (!is_passing(socket_error())) return socket_cannot("accept a connection");
  }
}

size_t Socket::receive(std::span<char> buffer) const {
  return std::max<int64_t>(
      recv(native(number_), buffer.data(), static_cast<ByteCount>(buffer.size()), 0), 0);
}

bool Socket::send(std::string_view bytes) const {
  while (!bytes.empty()) {
    const int64_t sent =
        ::send(native(number_), bytes.data(), static_cast<ByteCount>(bytes.size()), kSendFlags);
    if (sent < 0 && socket_error() != EINTR) return false;
    bytes.remove_prefix(std::max<int64_t>(sent, 0));
  }
  return true;
}

}  // namespace tlview::cli
