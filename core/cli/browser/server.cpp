#include "cli/browser/server.h"

// Room for the cookies of everything else that has been served from localhost.
#define CPPHTTPLIB_HEADER_MAX_LENGTH 65536
#define CPPHTTPLIB_MAX_LINE_LENGTH 65536
// Many connections may arrive at once, and the silent ones should cost no time.
#define CPPHTTPLIB_LISTEN_BACKLOG SOMAXCONN
#define CPPHTTPLIB_KEEPALIVE_TIMEOUT_CHECK_INTERVAL_USECOND 500000
#include <httplib.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <functional>
#include <future>
#include <list>
#include <mutex>
#include <system_error>

#include "base/text.h"
#include "cli/system/machine.h"
#include "cli/terminal.h"
#include "importers/loader.h"

namespace tlview::cli {
namespace {

using namespace std::chrono_literals;

// httplib's own choice, SO_REUSEPORT, would let another program take the port while we have it.
#ifdef _WIN32
constexpr int kPortOption = SO_EXCLUSIVEADDRUSE;
int socket_error() { return WSAGetLastError(); }
#else
constexpr int kPortOption = SO_REUSEADDR;
int socket_error() { return errno; }
#endif

Error socket_cannot(std::string_view action) {
  return {concat("Cannot ", action, ": ", std::system_category().message(socket_error()), ".")};
}

// Browsers open spare connections and leave them silent, which would use up a pool of threads.
class ThreadForEachConnection final : public httplib::TaskQueue {
 public:
  bool enqueue(std::function<void()> answer) override {
    running_.remove_if([](auto& each) { return each.wait_for(0s) == std::future_status::ready; });
    try {
      running_.push_back(std::async(std::launch::async, std::move(answer)));
      return true;
    } catch (const std::system_error&) {
      return false;
    }
  }
  void shutdown() override { running_.clear(); }

 private:
  std::list<std::future<void>> running_;
};

// Takes as long wherever the first difference is.
bool begins_with_secret(std::string_view text, std::string_view secret) {
  if (text.size() < secret.size()) return false;
  int difference = 0;
  for (size_t i = 0; i < secret.size(); ++i) difference |= text[i] ^ secret[i];
  return difference == 0;
}

// A web site that points its own name at this machine (DNS rebinding) still sends that name. The
// port is free to differ, as it does at the near end of a tunnel.
bool is_loopback(std::string_view host) {
  if (!consume(host, "127.0.0.1") && !consume(host, "localhost") && !consume(host, "[::1]")) {
    return false;
  }
  return host.empty() || (consume(host, ":") && parse_integer<uint16_t>(host));
}

bool send_chunk(Source& source, size_t offset, size_t bytes_left, httplib::DataSink& peer) {
  static std::mutex reading;  // a Source serves one reader at a time
  std::string chunk(std::min<size_t>(kChunkBytes, bytes_left), '\0');
  std::unique_lock lock(reading);
  const Result<size_t> size = source.read(offset, chunk);
  lock.unlock();
  if (size && *size == chunk.size()) return peer.write(chunk.data(), chunk.size());
  complain("The log has been moved or cut short since it was opened.");
  return false;
}

void answer(const httplib::Request& request, httplib::Response& response, std::string_view root,
            const Resources& resources) {
  const auto refuse = [&](int status, const std::string& reason) {
    response.status = status;
    response.set_content(reason, "text/plain");
  };
  const auto found = begins_with_secret(request.path, root)
                         ? resources.find(request.path.substr(root.size()))
                         : resources.end();
  if (!is_loopback(lower_case(request.get_header_value("Host")))) {
    refuse(httplib::Forbidden_403, "tlview answers only to 127.0.0.1 and localhost.\n");
  } else if (request.method != "GET") {
    refuse(httplib::MethodNotAllowed_405, "tlview answers only GET.\n");
  } else if (begins_with_secret(request.path + '/', root) && request.path.size() < root.size()) {
    response.set_redirect(std::string(root));
  } else if (found == resources.end()) {
    refuse(httplib::NotFound_404,
           "Use the whole address that tlview printed. It changes with each run.\n");
  } else {
    const Resource& resource = found->second;
    response.set_content_provider(resource.bytes, std::string(resource.content_type),
                                  std::bind_front(send_chunk, std::ref(*resource.source)));
  }
}

}  // namespace

std::string secret_path() {
  std::string digits(32, '\0');
  for (char& digit : digits) digit = hex_digit(random_bits());
  return concat('/', digits, '/');
}

Result<Server> Server::listen(uint16_t port) {
  auto http = std::make_shared<httplib::Server>();
  http->set_socket_options(
      [](socket_t socket) { httplib::set_socket_opt(socket, SOL_SOCKET, kPortOption, 1); });
  const int bound = port == 0                               ? http->bind_to_any_port("127.0.0.1")
                    : http->bind_to_port("127.0.0.1", port) ? port
                                                            : -1;
  if (bound < 0) return socket_cannot(concat("listen on port ", port));
  return Server(std::move(http), static_cast<uint16_t>(bound));
}

Error Server::serve(std::string_view root, const Resources& resources) const {
  http_->new_task_queue = [] { return new ThreadForEachConnection; };
  http_->set_keep_alive_max_count(1);
  http_->set_write_timeout(24h);  // the page stops reading while it is busy, or asleep
  http_->set_default_headers({{"Allow", "GET"},
                              {"Cache-Control", "no-store"},
                              {"Content-Security-Policy", "frame-ancestors 'none'"},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"Referrer-Policy", "no-referrer"},
                              {"X-Content-Type-Options", "nosniff"}});
  http_->set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    answer(request, response, root, resources);
    return httplib::Server::HandlerResponse::Handled;
  });
  http_->listen_after_bind();
  return socket_cannot("accept a connection");
}

}  // namespace tlview::cli
