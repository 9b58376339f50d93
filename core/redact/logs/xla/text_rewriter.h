#pragma once

#include "redact/text/kinds.h"
#include "redact/text/text_filter.h"

namespace tlview::redact {

// Takes in order the lines that one process wrote outside its graphs.
class XlaTextRewriter {
 public:
  XlaTextRewriter(TextFilter& filter, Level level) : filter_(filter), level_(level) {}

  // The view that shows a line, given that those before it were rewritten.
  std::string_view view_of(std::string_view line) const;
  // Nothing if it is to go.
  std::optional<std::string> rewrite(std::string_view line);

 private:
  enum class Block : uint8_t { kNone, kSaved, kCall, kSymbols, kLoweredOp, kMetric, kTraceback };

  static Block block_after(std::string_view line, Block block);
  std::optional<std::string> rewrite_known(std::string_view line);
  std::optional<std::string> rewrite_other(std::string_view line, const LineLayout& layout);
  std::string rewrite_detail(std::string_view line);
  std::string wording(std::string_view line);

  TextFilter& filter_;
  Level level_;
  LineSplitter splitter_;
  Block block_ = Block::kNone;
};

}  // namespace tlview::redact
