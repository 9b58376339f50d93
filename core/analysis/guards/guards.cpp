#include "analysis/guards/guards.h"

#include "base/json_reader.h"
#include "base/text.h"
#include "messages/readable.h"
#include "store/record_kinds.h"

namespace tlview {
namespace {

// Before guards moved to C++ they were a JSON list. Draws that as a flat tree, a line for a line.
std::string tree_from_list(std::string_view json) {
  const JsonDocument list(json);
  std::string tree = "\n";
  for (const JsonValue guard : list.root().items()) {
    tree += concat("+- GUARD: ", replace_all(guard["code"].string(), "\n", " "), '\n');
  }
  return tree;
}

}  // namespace

const Record* guards_record(const Compile& compile) {
  const Record* tree = compile.find_record(kinds::kGuardTree);
  return tree != nullptr ? tree : compile.find_record("dynamo_guards");
}

CompileGuards::CompileGuards(const Compile& compile) : record_(guards_record(compile)) {
  if (record_ == nullptr) return;
  text_ = compile.process->payload(*record_);
  if (record_->type->claims_json) text_ = tree_from_list(text_);
  // In console output they have a heading, and then a line each.
  if (text_.starts_with("GUARDS:") && !contains(text_, "\n+- "))
    text_ = replace_all(trim(text_), "\n", "\n+- GUARD: ");
  tree_ = GuardTree::parse(text_);
}

WordedGuard word_guard(const GuardTree::Node& node) {
  if (node.kind.empty()) return {node.text == "G" ? "globals" : readable_source(node.text)};
  const GuardText guard = GuardText::parse(node.text);
  return {readable_source(guard.check), guard.place};
}

std::vector<GuardRow> list_guards(const GuardTree& tree, std::string_view filter) {
  const std::string wanted = lower_case(filter);
  std::vector<GuardRow> rows;
  rows.reserve(tree.nodes.size());
  std::vector<size_t> ancestors;
  for (const GuardTree::Node& node : tree.nodes) {
    ancestors.resize(node.depth);
    ancestors.push_back(rows.size());
    rows.push_back({static_cast<uint32_t>(rows.size())});
    if (node.kind.empty()) continue;
    if (!wanted.empty() &&
        !contains(lower_case(concat(node.kind, ' ', word_guard(node).text, ' ', node.text)),
                  wanted))
      continue;
    for (const size_t ancestor : ancestors) ++rows[ancestor].checks;
  }
  std::erase_if(rows, [](const GuardRow& row) { return row.checks == 0; });
  return rows;
}

}  // namespace tlview
