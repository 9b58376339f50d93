#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace tlview {

// One line of CSV. A cell that a spreadsheet would run as a formula gets an apostrophe in front.
std::string csv_row(std::initializer_list<std::string_view> cells);

}  // namespace tlview
