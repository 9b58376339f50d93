#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "base/result.h"
#include "io/source.h"

namespace httplib {
class Server;
}

namespace tlview::cli {

struct Resource {
  std::string_view content_type;
  std::shared_ptr<Source> source;
  uint64_t bytes = 0;
};

// By their paths under the server's root.
using Resources = std::map<std::string, Resource, std::less<>>;

// 128 random bits between slashes. The machine's other users can reach a port, but not guess this.
std::string secret_path();

// Answers GET on the loopback interface, and only under one path.
class Server {
 public:
  // Port 0 is any that is free.
  static Result<Server> listen(uint16_t port);

  uint16_t port() const { return port_; }

  // `root` has a slash at each end. Returns only if no more connections can be accepted.
  Error serve(std::string_view root, const Resources& resources) const;

 private:
  Server(std::shared_ptr<httplib::Server> http, uint16_t port)
      : http_(std::move(http)), port_(port) {}

  std::shared_ptr<httplib::Server> http_;
  uint16_t port_;
};

}  // namespace tlview::cli
