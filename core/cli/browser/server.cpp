#include "cli/browser/server.h"

#include <algorithm>
#include <array>
#include <thread>

#include "base/text.h"
#include "cli/system/machine.h"
#include "cli/terminal.h"
#include "importers/loader.h"

namespace tlview::cli {
namespace {

constexpr int kMaxConnections = 64;
// Room for the cookies of everything else that has been served from localhost.
constexpr size_t kMaxHeadBytes = size_t{64} << 10U;
constexpr std::string_view kEndOfHead = "\r\n\r\n";

// Takes as long wherever the first difference is.
bool begins_with_secret(std::string_view text, std::string_view secret) {
  if (text.size() < secret.size()) return false;
  int difference = 0;
  for (size_t i = 0; i < secret.size(); ++i) difference |= text[i] ^ secret[i];
  return difference == 0;
}

// Empty unless the request line and all the headers arrive.
std::string receive_head(const Socket& peer) {
  std::string head;
  std::array<char, 4096> buffer{};
  while (!contains(head, kEndOfHead)) {
    const size_t size = peer.receive(buffer);
    if (size == 0 || head.size() > kMaxHeadBytes) return {};
    head.append(buffer.data(), size);
  }
  return head;
}

// A web site that points its own name at this machine (DNS rebinding) still sends that name. The
// port is free to differ, as it does at the near end of a tunnel.
bool is_addressed_to_loopback(std::string_view head) {
  const std::string headers = lower_case(before(head, kEndOfHead));
  std::string_view host = trim(before(after(headers, "\r\nhost:"), "\r\n"));
  if (!consume(host, "127.0.0.1") && !consume(host, "localhost") && !consume(host, "[::1]")) {
    return false;
  }
  return host.empty() || (consume(host, ":") && parse_integer<uint16_t>(host));
}

std::string response_head(std::string_view status, std::string_view content_type, uint64_t bytes) {
  return concat("HTTP/1.1 ", status, "\r\nContent-Type: ", content_type,
                "\r\nContent-Length: ", bytes,
                "\r\nAllow: GET"
                "\r\nCache-Control: no-store"
                "\r\nConnection: close"
                "\r\nContent-Security-Policy: frame-ancestors 'none'"
                "\r\nCross-Origin-Resource-Policy: same-origin"
                "\r\nReferrer-Policy: no-referrer"
                "\r\nX-Content-Type-Options: nosniff",
                kEndOfHead);
}

void refuse_request(const Socket& peer, std::string_view status, std::string_view reason) {
  peer.send(concat(response_head(status, "text/plain", reason.size()), reason));
}

}  // namespace

std::string secret_path() {
  std::string digits(32, '\0');
  for (char& digit : digits) digit = hex_digit(random_bits());
  return concat('/', digits, '/');
}

// A thread for each connection, because browsers open spare ones and leave them silent.
Error Server::serve(const Socket& listener) {
  for (;;) {
    connections_.wait(kMaxConnections);
    Result<Socket> accepted = listener.accept();
    if (!accepted) return accepted.error();
    ++connections_;
    std::thread([server = shared_from_this(), peer = std::move(*accepted)] {
      server->answer(peer);
      --server->connections_;
      server->connections_.notify_one();
    }).detach();
  }
}

void Server::answer(const Socket& peer) {
  const std::string head = receive_head(peer);
  if (head.empty()) return;
  std::string_view request = before(head, "\r\n");
  if (!is_addressed_to_loopback(head)) {
    refuse_request(peer, "403 Forbidden", "tlview answers only to 127.0.0.1 and localhost.\n");
  } else if (!consume(request, "GET ")) {
    refuse_request(peer, "405 Method Not Allowed", "tlview answers only GET.\n");
  } else if (const Resource* resource = find(before(before(request, " "), "?"))) {
    send_resource(peer, *resource);
  } else {
    refuse_request(peer, "404 Not Found",
                   "Use the whole address that tlview printed. It changes with each run.\n");
  }
}

const Resource* Server::find(std::string_view path) const {
  if (!begins_with_secret(path, root_)) return nullptr;
  const auto found = resources_.find(path.substr(root_.size()));
  return found == resources_.end() ? nullptr : &found->second;
}

void Server::send_resource(const Socket& peer, const Resource& resource) {
  if (!peer.send(response_head("200 OK", resource.content_type, resource.bytes))) return;
  std::string chunk;
  for (uint64_t offset = 0; offset < resource.bytes; offset += chunk.size()) {
    chunk.resize(std::min<uint64_t>(kChunkBytes, resource.bytes - offset));
    std::unique_lock lock(reading_);
    const Result<size_t> size = resource.source->read(offset, chunk);
    lock.unlock();
    if (!size || *size < chunk.size()) {
      complain("The log has been moved or cut short since it was opened.");
      return;
    }
    if (!peer.send(chunk)) return;
  }
}

}  // namespace tlview::cli
