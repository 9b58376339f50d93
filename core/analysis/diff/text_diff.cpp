#include "analysis/diff/text_diff.h"

#include <algorithm>
#include <unordered_map>

#include "analysis/diff/normalise.h"
#include "base/json_skim.h"
#include "base/ranges.h"

namespace tlview {
namespace {

void spread_json(std::string_view value, const std::string& margin, std::string& lines) {
  std::vector<JsonMember> members;
  const bool is_object = value.starts_with('{');
  if (!(is_object ? skim_object(value, members) : skim_array(value, members)) || members.empty()) {
    lines += value;
    return;
  }
  lines += value.front();
  for (const auto& [key, member] : members) {
    lines += concat('\n', margin, "  ", is_object ? concat('"', key, "\": ") : "");
    spread_json(member, margin + "  ", lines);
  }
  lines += concat('\n', margin, is_object ? '}' : ']');
}

std::string_view file_name_of(const Artifact& artifact) {
  return artifact.compile() != nullptr ? after_last(artifact.compile()->function.file, "/") : "";
}

std::string spread(const Artifact& artifact) {
  std::string text = artifact.text();
  if (!text.starts_with('{') && !text.starts_with('[')) return text;
  std::string lines;
  spread_json(text, "", lines);
  return lines;
}

std::string comparable_text(const Artifact& artifact, const Artifact& other, bool is_raw) {
  const std::string text = spread(artifact);
  const std::string_view file = file_name_of(artifact);
  return is_raw ? text : normalised(text, file != file_name_of(other) ? file : "");
}

}  // namespace

TextDiff::TextDiff(const Artifact& was, const Artifact& now, bool is_raw)
    : was_(comparable_text(was, now, is_raw)),
      now_(comparable_text(now, was, is_raw)),
      is_raw_(is_raw) {}

bool artifacts_differ(const Artifact& was, const Artifact& now) {
  // Two runs mostly agree line for line, and normalising a line takes far longer than comparing it.
  const auto agree = [](std::string_view left, std::string_view right) {
    if (left == right) return true;
    if (left.ends_with('\n') != right.ends_with('\n')) return false;
    while (!left.empty() && !right.empty()) {
      const std::string_view one = take_line(left);
      const std::string_view other = take_line(right);
      if (one != other && normalised(one) != normalised(other)) return false;
    }
    return left.empty() && right.empty();
  };
  if (file_name_of(was) == file_name_of(now) && agree(spread(was), spread(now))) return false;
  return TextDiff(was, now, false).differs();
}

bool TextDiff::differs() const {
  if (was_ == now_ || is_raw_) return was_ != now_;
  Renumbering names;
  return !std::ranges::equal(was_lines(), now_lines(),
                             [&](std::string_view was, std::string_view now) {
                               return unnumbered(was) == unnumbered(now) && names.accepts(was, now);
                             });
}

std::vector<TextDiff::Row> TextDiff::rows() const {
  const std::vector<std::string_view> was = was_lines();
  const std::vector<std::string_view> now = now_lines();
  std::unordered_map<std::string, uint32_t> ids;
  const auto ids_of = [&](const std::vector<std::string_view>& lines) {
    return map_each(lines, [&](std::string_view line) {
      return ids.try_emplace(is_raw_ ? std::string(line) : unnumbered(line), ids.size())
          .first->second;
    });
  };

  std::vector<Row> rows;
  uint32_t i = 0;
  uint32_t j = 0;
  const auto add_changes_up_to = [&](size_t was_end, size_t now_end) {
    while (i < was_end || j < now_end)
      rows.push_back({i < was_end ? ++i : 0, j < now_end ? ++j : 0, true});
  };
  Renumbering names;
  for (const auto& [x, y] : common_lines(ids_of(was), ids_of(now))) {
    add_changes_up_to(x, y);
    rows.push_back({++i, ++j, !is_raw_ && !names.accepts(was[x], now[y]) && was[x] != now[y]});
  }
  add_changes_up_to(was.size(), now.size());
  return rows;
}

}  // namespace tlview
