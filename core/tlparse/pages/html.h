#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/common/finding.h"
#include "tlparse/contents.h"

// Pieces of markup. A parameter is text, which gets escaped, unless its name says that it is HTML.
namespace tlview::tlparse::html {

// From a page to the top of its report.
constexpr std::string_view kAtTop;
constexpr std::string_view kOneDown = "../";

std::string escaped(std::string_view text);
// `start` is a tag's name, and may go on with attributes.
std::string tag(std::string_view start, std::string_view inner_html);
std::string text(std::string_view start, std::string_view inner);
std::string attribute(std::string_view name, std::string_view value);
// To a file of the report.
std::string link(std::string_view path, std::string_view label, std::string_view anchor = {});
// With what is in backticks as code.
std::string prose(std::string_view sentence);
std::string folded(std::string_view summary, std::string_view inner_html, bool is_open = false);
// For scripts to read.
std::string data(std::string_view id, std::string_view json);

std::string row(std::initializer_list<std::string> cells_html);
// Under a heading; nothing if there is no row.
std::string table(std::string_view heading, std::initializer_list<std::string_view> columns,
                  std::string_view rows_html);

std::string frame(const Frame& frame, std::string_view top);
std::string stack(const Stack& stack, std::string_view top);
std::string entries(const Section& section, std::string_view top);
std::string findings(const std::vector<Finding>& findings);

// Python, a line to an element. `line_attributes` is asked for each line's number, from 1.
std::string listing(std::string_view code,
                    const std::function<std::string(uint32_t)>& line_attributes);

std::string index_document(std::string_view title, std::string_view header_html,
                           std::string_view body_html);
std::string document(std::string_view title, std::string_view top, std::string_view body_html);

}  // namespace tlview::tlparse::html
