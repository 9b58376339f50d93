#include "importers/torch_logs/reader.h"

#include "base/text.h"
#include "importers/torch_logs/joiner.h"
#include "importers/torch_logs/message.h"

namespace tlview::torch_logs {

// A specialisation's message names neither its source nor its line. Its symbol's does the one, and
// a guard beside it the other.
void Reader::keep(const Record& record, ShapeEvent parsed) {
  using enum ShapeEvent::Kind;
  ShapeEvent& event = shape_events_[&record] = std::move(parsed);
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

std::string Reader::outline(const Record& graph) const {
  const auto kept = outlines_.find(graph.offset);
  return kept != outlines_.end() ? std::string(kept->second) : payload(graph).text;
}

Payload Reader::payload(const Record& record) const {
  const std::string lines = input_.read(record.offset, record.size);
  LineParser parser;
  Joiner joiner;
  std::optional<Message> first;
  bool is_own = true;
  std::string text;
  for (std::string_view rest = lines; !rest.empty();) {
    const Line& line = parser.parse(take_line(rest));
    const Joiner::Place place = joiner.add(line);
    if (place.stream != 0) continue;
    if (!first) first.emplace().begin(MessageKind::kOther, line, 0, 0);
    if (place.starts_message) {
      is_own =
          line.artifact == first->tag && line.id == first->id && line.attempt == first->attempt;
    }
    if (is_own) text.append(line.text).push_back('\n');
  }
  if (!text.empty()) text.pop_back();
  return {text.erase(0, heading_size(text)), {}};
}

std::vector<RawRecord> Reader::raw(const Record& record) const {
  constexpr uint32_t kMaxShownBytes = 4096;
  const std::string start = input_.read(record.offset, std::min(record.size, kMaxShownBytes));
  return {{record.line, std::string(record.type->name), without_colours(first_line(start))}};
}

std::optional<ShapeEvent> Reader::shape_event(const Record& record) const {
  const auto found = shape_events_.find(&record);
  return found == shape_events_.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace tlview::torch_logs
