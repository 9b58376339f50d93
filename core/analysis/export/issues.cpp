#include "analysis/export/issues.h"

#include <algorithm>
#include <array>
#include <set>

#include "analysis/common/record_fields.h"
#include "base/json_reader.h"
#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"
#include "store/facts.h"

namespace tlview {
namespace {

struct IssueRecord {
  std::string_view name;
  ExportIssue::Kind kind;
  bool is_in_tlparse = true;
};

constexpr auto kIssueRecords = std::to_array<IssueRecord>({
    {"guard_added", ExportIssue::Kind::kGuard},
    {"propagate_real_tensors_provenance", ExportIssue::Kind::kDataDependent},
    {"missing_fake_kernel", ExportIssue::Kind::kMissingKernel},
    {"mismatched_fake_kernel", ExportIssue::Kind::kMismatchedKernel},
    {"propagate_real_tensors", ExportIssue::Kind::kDataDependent, false},
    {"guard_on_data_dependent_error", ExportIssue::Kind::kDataDependent, false},
});

const IssueRecord* issue_record(const Record& record) {
  return find_by(kIssueRecords, record.type->kind, &IssueRecord::name);
}

void add_members(JsonValue object, std::vector<Field>& fields) {
  for (const auto& [name, value] : object.members()) {
    if (value && !is_among(name, fields, &Field::name))
      fields.push_back({std::string(name), value.text()});
  }
}

void read_condition(const RecordFields& fields, ExportIssue& issue) {
  issue.subject = fields.text("expr");
  issue.assumed = fields.text("result");
  issue.node_id = fields.text("expr_node_id");
  if (issue.node_id.empty()) issue.node_id = fields.text("expr_id");
  issue.stack = fields.stack("stack");
  const JsonDocument frame(fields.text("frame_locals"));
  add_members(frame.root()["locals"], issue.locals);
  add_members(frame.root()["symbols"], issue.symbols);
  const JsonDocument sources(fields.text("symbol_to_sources"));
  add_members(sources.root(), issue.symbols);
}

// A long stack is logged without its end, and may show no more than the operator's wrapper.
bool is_in_custom_operator(const Frame& frame) {
  return frame.function == "_infer_fake_from_real_tensor" ||
         contains(frame.file, "torch/_library/");
}

// In place of the kernel, PyTorch makes up an output with new symbols for sizes, and logs those
// with their stacks: just before a kernel that is missing, and just after one that is wrong.
void find_kernel_call(size_t index, ExportIssue& issue) {
  const std::deque<Record>& records = issue.process->records;
  do {
    index = issue.kind == ExportIssue::Kind::kMissingKernel ? index - 1 : index + 1;
  } while (index < records.size() && records[index].type->kind == "str");
  if (index >= records.size() || records[index].type->kind != "create_unbacked_symbol") return;
  const RecordFields fields(*issue.process, records[index]);
  Stack stack = fields.stack("stack");
  if (std::ranges::none_of(stack, is_in_custom_operator)) return;
  issue.user_stack = fields.stack("user_stack");
  issue.stack = std::move(stack);
}

}  // namespace

std::string_view ExportIssue::type() const {
  constexpr std::array<std::string_view, 4> kTypes = {
      "Guard Evaluated", "Data Dependent Error", "Missing Fake Kernel", "Mismatched Fake Kernel"};
  return kTypes[static_cast<size_t>(kind)];
}

std::string ExportIssue::reason() const {
  if (!has_expression()) {
    const std::string op = subject.empty() ? "An operator" : code("torch.ops." + subject);
    if (kind == Kind::kMissingKernel)
      return op + " has no fake kernel, so its output was inferred from one real call.";
    return sentence(concat(op, " has a fake kernel that disagrees with the real one",
                           mismatch.empty() ? "" : ": " + code(mismatch)));
  }
  const std::string condition = subject.empty() ? "A condition" : code(subject);
  if (kind == Kind::kGuard)
    return condition + " was evaluated while tracing, so the export holds only where it is true.";
  return concat(condition, " depends on a tensor's data, so the export ",
                assumed.empty() ? "could not decide it" : "assumed " + code(assumed), ".");
}

Frame ExportIssue::place() const { return place_in(user_stack, stack); }

std::optional<ExportIssue> read_export_issue(const Process& process, size_t record_index) {
  const Record& record = process.records[record_index];
  const IssueRecord* known = issue_record(record);
  if (known == nullptr) return std::nullopt;
  const RecordFields fields(process, record);
  ExportIssue issue{.kind = known->kind, .process = &process, .record = &record};
  // The other guards are assertions that the program itself asked for.
  if (issue.kind == ExportIssue::Kind::kGuard && fields.text("prefix") != "eval")
    return std::nullopt;
  issue.user_stack = fields.stack("user_stack");
  if (issue.has_expression()) {
    read_condition(fields, issue);
  } else {
    issue.subject = fields.text("op");
    issue.mismatch = fields.text("reason");
    find_kernel_call(record_index, issue);
  }
  return issue;
}

ExportFacts ExportFacts::read(const Process& process, uint32_t record) {
  const std::optional<ExportIssue> issue = read_export_issue(process, record);
  if (!issue) return {};
  return {true, issue->subject, issue->assumed, issue->mismatch, issue->symbols, issue->place()};
}

std::optional<ExportIssue> brief_export_issue(const Process& process, size_t record_index) {
  const Record& record = process.records[record_index];
  const IssueRecord* known = issue_record(record);
  ExportFacts facts = fact_of<ExportFacts>(process, static_cast<uint32_t>(record_index));
  if (known == nullptr || !facts.is_issue) return std::nullopt;
  return ExportIssue{.kind = known->kind,
                     .process = &process,
                     .record = &record,
                     .subject = std::move(facts.subject),
                     .assumed = std::move(facts.assumed),
                     .mismatch = std::move(facts.mismatch),
                     .user_stack = {facts.place},
                     .symbols = std::move(facts.symbols)};
}

std::vector<ExportIssue> find_export_issues(const Process& process) {
  std::vector<ExportIssue> issues;
  for (size_t index = 0; index < process.records.size(); ++index) {
    const IssueRecord* known = issue_record(process.records[index]);
    if (known == nullptr || !known->is_in_tlparse) continue;
    if (std::optional<ExportIssue> issue = read_export_issue(process, index))
      issues.push_back(std::move(*issue));
  }
  return issues;
}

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
