#pragma once

#include <string>
#include <utility>
#include <vector>

#include "analysis/export/expressions.h"
#include "tlparse/extract.h"

namespace tlview::tlparse {

struct ExportIndex {
  std::vector<std::pair<const ExportIssue*, std::string>> issues;  // with its page's path, if any
  std::vector<std::string> programs;
  std::vector<std::string> notes;
};

std::string export_index_page(const Options& options, const ExportIndex& index);
std::string export_guard_page(const ExportIssue& issue, const std::vector<ExpressionNode>& tree);

}  // namespace tlview::tlparse
