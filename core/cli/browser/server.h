#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "cli/browser/socket.h"
#include "io/source.h"

namespace tlview::cli {

struct Resource {
  std::string_view content_type;
  std::shared_ptr<Source> source;
  uint64_t bytes = 0;
};

// By their names under the server's secret path.
using Resources = std::map<std::string, Resource, std::less<>>;

// Answers GET, and only under a random path, since the machine's other users can reach the port.
class Server : public std::enable_shared_from_this<Server> {
 public:
  explicit Server(Resources resources);

  // With a slash at each end.
  const std::string& secret_path() const { return secret_path_; }

  // Returns only if no more connections can be accepted.
  Error serve(const Socket& listener);

 private:
  void answer(const Socket& peer);
  void send_resource(const Socket& peer, const Resource& resource);
  const Resource* find(std::string_view path) const;

  Resources resources_;
  std::string secret_path_;
  std::mutex reading_;  // a Source serves one reader at a time
  std::atomic<int> connections_ = 0;
};

}  // namespace tlview::cli
