#include "importers/torch_trace/event.h"

#include "base/json_skim.h"
#include "base/text.h"

namespace tlview::torch_trace {

// PyTorch writes name and ts before the arguments, which may have the same keys, and ph after them.
std::optional<Event> Event::parse(std::string_view json) {
  const std::string_view name = trim(after(json, "\"name\":"));
  const std::optional<double> time = parse_number(after(json, "\"ts\":"));
  const std::string_view phase = trim(after_last(json, "\"ph\":"));
  size_t name_end = 1;
  while (name_end < name.size() && name[name_end] != '"')
    name_end += name[name_end] == '\\' ? 2 : 1;
  if (name_end >= name.size() || !time || phase.size() < 3 || !phase.starts_with('"') ||
      !phase.ends_with('}')) {
    return std::nullopt;
  }
  return Event{decode_string(name.substr(0, name_end + 1)), phase[1], *time};
}

}  // namespace tlview::torch_trace
