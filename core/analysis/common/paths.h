#pragma once

#include <map>

#include "base/string_pool.h"
#include "store/log.h"

namespace tlview {

// Guards and graphs quote paths cut at the front: "project/train.py", "nn/modules/linear.py".
class PathCompleter {
 public:
  explicit PathCompleter(const Processes& processes);

  // With the whole path where the log has it elsewhere. Its strings last as long as the completer.
  Frame complete(Frame frame);

 private:
  std::string_view complete_path(std::string_view path);

  StringPool strings_;
  std::multimap<std::string_view, std::string_view> paths_by_file_name_;
  std::string_view torch_folder_ = "torch/";
};

}  // namespace tlview
