#pragma once

#include "importers/torch_logs/message.h"
#include "redact/logs/pass.h"

namespace tlview::redact {

// Passes the lines of one message through a filter in order, each as what its option makes it.
class MessageFilter {
 public:
  // For the program's output.
  explicit MessageFilter(const Pass& pass) : pass_(&pass) {}
  MessageFilter(const Pass& pass, const torch_logs::Line& first);

  torch_logs::MessageKind kind() const { return kind_; }
  bool shows_architecture() const { return content_ == Content::kGraph; }
  // For an excerpt, which may begin between a frame and its source line.
  void assume_frame();

  // Nothing if it is to go.
  std::optional<std::string> line(std::string_view line);

 private:
  enum class Content : uint8_t { kProse, kGuards, kGraph, kQuotation, kBytecode };

  static Content content_of(const torch_logs::Line& first);
  LineLayout lay_out(std::string_view line);

  const Pass* pass_;
  torch_logs::MessageKind kind_ = torch_logs::MessageKind::kOther;
  Content content_ = Content::kProse;
  LineSplitter splitter_;
  std::string quoted_file_;
};

}  // namespace tlview::redact
