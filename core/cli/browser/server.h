#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "cli/system/socket.h"
#include "io/source.h"

namespace tlview::cli {

struct Resource {
  std::string_view content_type;
  std::shared_ptr<Source> source;
  uint64_t bytes = 0;
};

// By their addresses under the server's root.
using Resources = std::map<std::string, Resource, std::less<>>;

// 128 random bits between slashes. The machine's other users can reach a port, but not guess this.
std::string secret_path();

// Answers GET, and only under one path.
class Server : public std::enable_shared_from_this<Server> {
 public:
  // `root` has a slash at each end.
  Server(std::string root, Resources resources)
      : root_(std::move(root)), resources_(std::move(resources)) {}

  // Returns only if no more connections can be accepted.
  Error serve(const Socket& listener);

 private:
  void answer(const Socket& peer);
  void send_resource(const Socket& peer, const Resource& resource);
  const Resource* find(std::string_view path) const;

  std::string root_;
  Resources resources_;
  std::mutex reading_;  // a Source serves one reader at a time
  std::atomic<int> connections_ = 0;
};

}  // namespace tlview::cli
