#pragma once

#include <string>

#include "base/json.h"

// Words the objects that several commands print.
namespace tlview::cli {

// Empty for null.
std::string text_of(const Json& value);
std::string seconds_of(const Json& seconds);

// "[0/1]", from an id or a compile.
std::string render_id(const Json& compile);
// "[0/0] [0/1] and 4 more", from ids or from compiles.
std::string render_ids(const Json& compiles);
// "file:line in function", which editors can follow.
std::string render_place(const Json& frame);
// The place, and under it the source line if the log has it; nothing for null. Ends in a newline.
std::string render_frame(const Json& frame, std::string_view margin);
// "label: text", with later lines aligned; nothing for null. Ends in a newline.
std::string render_detail(std::string_view label, const Json& text, std::string_view margin);
// A bold line with a blank one above it.
std::string render_heading(std::string_view title);
// A line for each, with `owner` in front of its name.
std::string render_links(const Json& links, std::string_view owner);
// With a blank line above it.
std::string render_finding(const Json& finding);
std::string render_notes(const Json& answer);
std::string render_problems(const Json& answer, size_t limit);

}  // namespace tlview::cli
