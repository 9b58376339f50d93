#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "store/log.h"

namespace tlview {

// One record of something that keeps an exported program from being right for every input.
struct ExportIssue {
  enum class Kind : uint8_t { kGuard, kDataDependent, kMissingKernel, kMismatchedKernel };

  Kind kind = Kind::kGuard;
  const Process* process = nullptr;
  const Record* record = nullptr;

  std::string subject;   // the expression, or the operator without "torch.ops."
  std::string assumed;   // what a draft took the expression to be
  std::string mismatch;  // how a fake kernel differs from the real one
  std::string node_id;   // of the expression: see Expressions::tree

  // A kernel's record has none. These are then of the call, if a record beside it shows that.
  Stack user_stack;
  Stack stack;
  std::vector<Field> locals;
  std::vector<Field> symbols;  // each with its source, as Dynamo writes it

  bool has_expression() const { return kind == Kind::kGuard || kind == Kind::kDataDependent; }
  // As tlparse calls it: "Data Dependent Error".
  std::string_view type() const;
  // A sentence, with backticks around code.
  std::string reason() const;
  Frame place() const;
};

// The issues that tlparse reports, in log order and with their repeats.
std::vector<ExportIssue> find_export_issues(const Process& process);

// Also takes the plainer records of a data-dependent condition: that of PyTorch 2.6, and that of an
// export that failed.
std::optional<ExportIssue> read_export_issue(const Process& process, size_t record_index);
// The same with no more than a finding needs, which a digest has too.
std::optional<ExportIssue> brief_export_issue(const Process& process, size_t record_index);

// One step in computing a symbolic value.
struct Expression {
  const Record* record = nullptr;
  std::string result;
  std::string method;  // empty for a symbol that stands for a tensor's data
  std::vector<std::string> arguments;
  std::vector<std::string> argument_ids;
  Stack user_stack;
  Stack stack;

  Frame place() const;
};

struct ExpressionNode {
  const Expression* expression = nullptr;
  uint32_t depth = 0;
};

// Every expression that a process logged. Making one reads them all, so keep it.
class Expressions {
 public:
  explicit Expressions(const Process& process);

  // How the issue's expression came about, in pre-order and with each step once. The nodes last as
  // long as this object.
  std::vector<ExpressionNode> tree(const ExportIssue& issue) const;

 private:
  const Expression* find(const std::string& id, const Record& user) const;

  // An id is an address, which Python uses again. In log order.
  std::map<std::string, std::vector<Expression>> by_id_;
};

}  // namespace tlview
