#include "store/timeline.h"

#include <algorithm>

namespace tlview {
namespace {

// Far above real nesting. It bounds the search for an end's beginning.
constexpr size_t kMaxSpanDepth = 256;

}  // namespace

bool is_backward_step(std::string_view name) {
  return name == "entire_backward_compile" || name.starts_with("backward") ||
         name.ends_with("bw_compiler");
}

void Timeline::begin(std::string_view name, double time, uint32_t compile) {
  latest_ = std::max(latest_, time);
  if (open_.size() == kMaxSpanDepth) return;
  if (compile == kNoIndex && !open_.empty()) compile = spans_[open_.back()].compile;
  spans_.push_back({name, time, time, compile, static_cast<uint32_t>(open_.size())});
  open_names_.resize(open_.size());
  open_names_.push_back(name);
  open_.push_back(static_cast<uint32_t>(spans_.size() - 1));
}

void Timeline::end(std::string_view name, double time) {
  latest_ = std::max(latest_, time);
  for (size_t depth = open_.size(); depth-- > 0;) {
    if (open_names_[depth] != name) continue;
    for (; open_.size() > depth; open_.pop_back()) {
      Span& span = spans_[open_.back()];
      span.end = std::max(span.start, time);
    }
    return;
  }
}

void Timeline::finish() {
  for (const uint32_t index : open_) spans_[index].end = latest_;
}

}  // namespace tlview
