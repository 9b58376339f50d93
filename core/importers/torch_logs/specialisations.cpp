#include "importers/torch_logs/specialisations.h"

#include <utility>

#include "base/text.h"

namespace tlview::torch_logs {

void Specialisations::complete(ShapeEvent& event) {
  using enum ShapeEvent::Kind;
  if (event.kind == kSpecialisation) {
    event.sources = symbol_sources_[event.subject];
    // The guard comes first in newer releases, and second in older ones.
    const bool follows_guard = last_guard_ != nullptr && last_guard_->subject.starts_with("Eq(") &&
                               contains(last_guard_->subject, event.subject);
    if (last_guard_ != nullptr) event.user_stack = last_guard_->user_stack;
    if (!follows_guard) unplaced_.push_back(&event);
    return;
  }
  for (ShapeEvent* fixed : std::exchange(unplaced_, {})) {
    if (event.kind == kGuard && contains(event.subject, fixed->subject))
      fixed->user_stack = event.user_stack;
  }
  last_guard_ = event.kind == kGuard ? &event : nullptr;
  if (event.kind != kGuard) symbol_sources_[event.subject] = event.sources;
}

}  // namespace tlview::torch_logs
