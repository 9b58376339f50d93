#include "importers/margin.h"

#include <algorithm>

#include "base/text.h"
#include "importers/torch_logs/launcher.h"
#include "io/rewriting_decoder.h"

namespace tlview {
namespace {

constexpr size_t kMaxMarginBytes = 512;

size_t lead_length(std::string_view model, std::string_view line) {
  if (model.empty()) return 0;
  line = line.substr(0, kMaxMarginBytes);
  if (const size_t length = torch_logs::length_like(model, line)) return length;
  // A known launcher's prefix may differ in more than its numbers.
  return torch_logs::Launcher::parse(model).size == model.size()
             ? torch_logs::Launcher::parse(line).size
             : 0;
}

std::string_view closing_escapes(std::string_view line) {
  line.remove_prefix(line.size() - std::min(line.size(), kMaxMarginBytes));
  size_t at = line.find('\x1B');
  while (at != kNotFound && !without_colours(line.substr(at)).empty())
    at = line.find('\x1B', at + 1);
  return line.substr(std::min(at, line.size()));
}

class MarginRemover final : public RewritingDecoder<MarginRemover> {
 public:
  explicit MarginRemover(Margin margin) : margin_(std::move(margin)) {}

  void rewrite(std::string_view slice, bool at_end, std::string& output) {
    while (!slice.empty()) {
      const std::string_view part = before(slice, "\n");
      const bool ends_line = part.size() < slice.size();
      slice.remove_prefix(part.size() + (ends_line ? 1 : 0));
      held_ += part;
      if (ends_line) {
        end_line(output);
        output += '\n';
      } else if (held_.size() > 4 * kMaxMarginBytes) {
        // Of a long line, only what may be its tail waits.
        const size_t passed = held_.size() - kMaxMarginBytes;
        write(std::string_view(held_).substr(0, passed), output);
        held_.erase(0, passed);
        is_inside_line_ = true;
      }
    }
    if (at_end) end_line(output);
  }

 private:
  void end_line(std::string& output) {
    std::string_view text = held_;
    consume_suffix(text, margin_.tail);
    write(text, output);
    held_.clear();
    is_inside_line_ = false;
  }

  void write(std::string_view text, std::string& output) const {
    if (!is_inside_line_) {
      text.remove_prefix(lead_length(margin_.lead, text));
      const size_t spaces = std::min(text.find_first_not_of(' '), text.size());
      if (margin_.tab_spaces != 0 && spaces >= margin_.tab_spaces) {
        output += '\t';
        text.remove_prefix(margin_.tab_spaces);
      }
    }
    output += text;
  }

  Margin margin_;
  std::string held_;
  bool is_inside_line_ = false;
};

}  // namespace

Margin Margin::around(std::string_view head, size_t start) {
  if (start >= head.size()) return {};
  const std::string_view lead = after_last(head.substr(0, start), "\n");
  std::string_view rest = head.substr(start);
  Margin margin{.tail = std::string(closing_escapes(take_line(rest)))};
  // After a tab it would be part of a payload.
  if (lead.size() >= kMaxMarginBytes || lead.starts_with('\t')) return {};
  if (lead_length(lead, take_line(rest)) != 0) margin.lead = lead;
  return margin;
}

std::string Margin::remove_from(std::string_view text) const {
  std::string clean;
  MarginRemover(*this).rewrite(text, true, clean);
  return clean;
}

std::unique_ptr<Decoder> Margin::make_remover() const {
  return std::make_unique<MarginRemover>(*this);
}

}  // namespace tlview
