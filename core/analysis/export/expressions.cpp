#include "analysis/export/expressions.h"

#include <algorithm>
#include <set>

#include "analysis/common/record_fields.h"

namespace tlview {

Frame Expression::place() const { return place_in(user_stack, stack); }

Expressions::Expressions(const Process& process) {
  for (const Record& record : process.records) {
    const bool is_symbol = record.type->kind == "create_unbacked_symbol";
    if (!is_symbol && record.type->kind != "expression_created") continue;
    const RecordFields fields(process, record);
    const std::string id = fields.text(is_symbol ? "node_id" : "result_id");
    if (id.empty()) continue;
    by_id_[id].push_back({.record = &record,
                          .result = fields.text(is_symbol ? "symbol" : "result"),
                          .method = fields.text("method"),
                          .arguments = texts_in_array(fields.text("arguments")),
                          .argument_ids = texts_in_array(fields.text("argument_ids")),
                          .user_stack = fields.stack("user_stack"),
                          .stack = fields.stack("stack")});
  }
}

const Expression* Expressions::find(const std::string& id, const Record& user) const {
  const auto entry = by_id_.find(id);
  if (entry == by_id_.end()) return nullptr;
  const auto later = std::ranges::partition_point(
      entry->second, [&](const Expression& each) { return each.record->offset < user.offset; });
  return later != entry->second.begin() ? &*std::prev(later) : nullptr;
}

std::vector<ExpressionNode> Expressions::tree(const ExportIssue& issue) const {
  std::vector<ExpressionNode> nodes;
  std::set<const Expression*> seen;
  std::vector<ExpressionNode> pending = {{find(issue.node_id, *issue.record), 0}};
  while (!pending.empty()) {
    const auto [expression, depth] = pending.back();
    pending.pop_back();
    if (expression == nullptr || !seen.insert(expression).second) continue;
    nodes.push_back({expression, depth});
    for (size_t i = expression->argument_ids.size(); i-- > 0;)
      pending.push_back({find(expression->argument_ids[i], *expression->record), depth + 1});
  }
  return nodes;
}

}  // namespace tlview
