#pragma once

#include <string_view>

#include "importers/torch_logs/message.h"
#include "store/topic.h"

namespace tlview::torch_logs {

// The options in a line such as $ TORCH_LOGS="graph_breaks" python train.py; else nothing.
std::string_view setting_in_command(std::string_view line);

// Works out what a text's options make PyTorch log. They are nowhere stated, unless the command was
// copied along with its output, so each is known by a message that only it would bring.
class Coverage {
 public:
  void see_message(MessageKind kind, const Line& first);
  void see_output(std::string_view line);

  Topics topics() const { return topics_; }

 private:
  void see_option(std::string_view option, bool has_ids);

  Topics topics_ = Topics::none();
};

}  // namespace tlview::torch_logs
