#include "report/csv.h"

#include "base/printable.h"
#include "base/text.h"

namespace tlview {
namespace {

std::string csv_cell(std::string_view text) {
  std::string cell = printable(text);
  const std::string_view start = trim(cell).substr(0, 1);
  if (!start.empty() && (contains("=+-@", start) || cell.starts_with('\t'))) cell.insert(0, "'");
  // Where the comma is the decimal mark, spreadsheets split at semicolons.
  if (cell.find_first_of(",;\"\n\t") == kNotFound) return cell;
  return concat('"', replace_all(cell, "\"", "\"\""), '"');
}

}  // namespace

std::string csv_row(std::initializer_list<std::string_view> cells) {
  return join(write_each(cells, csv_cell), ",") + '\n';
}

}  // namespace tlview
