#pragma once

#include <map>
#include <string>
#include <vector>

#include "analysis/export/issues.h"

namespace tlview {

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
