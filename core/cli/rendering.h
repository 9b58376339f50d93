#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/summary.h"
#include "base/text.h"

// Words the objects that several commands print.
namespace tlview::cli {

// These two are empty for null.
template <typename T>
std::string text_of(const std::optional<T>& value) {
  return value ? concat(*value) : "";
}
std::string seconds_of(std::optional<Seconds> seconds);

// What `render` makes of each item, one after another.
template <typename Range, typename Render>
std::string render_each(const Range& items, const Render& render) {
  return join(write_each(items, render), "");
}

// "[0/1]".
std::string render_id(const std::optional<api::CompileRef>& compile);
// "[0/1] forward".
std::string render_title(const api::CompileRef& compile);
// "[0/0] [0/1] and 4 more".
std::string render_ids(const Texts& ids);
std::string render_ids(const std::vector<api::CompileRef>& compiles);
// "train.py:12".
std::string render_short_place(const api::Frame& frame);
// "file:line in function", which editors can follow.
std::string render_place(const api::Place& frame);
// The place, and under it the source line if the log has it; nothing for null. Ends in a newline.
std::string render_frame(const api::Place& frame, std::string_view margin = "  ");
std::string render_frames(const api::Frames& frames, std::string_view margin);
// "label: text", with later lines aligned; nothing for no text. Ends in a newline.
std::string render_detail(std::string_view label, std::string_view text,
                          std::string_view margin = "  ");
// A bold line with a blank one above it.
std::string render_heading(std::string_view title);
// Nothing if there is no body.
std::string render_section(std::string_view title, std::string_view body);
// A line in pieces, of which every second is a match. It makes them printable.
std::string render_parts(const Texts& parts);
// A line for each, with `owner` in front of its name.
std::string render_links(const std::vector<LoggedLink>& links, std::string_view owner);
std::string render_notes(const Texts& notes);
std::string render_problems(const api::Problems& damage, size_t limit);

}  // namespace tlview::cli
