#include "analysis/fx/graph.h"

#include <algorithm>

#include "base/ranges.h"
#include "base/text.h"
#include "messages/brackets.h"
#include "messages/traceback.h"

namespace tlview::fx {
namespace {

// The position after the character at `at`, or after the string that begins there.
size_t step(std::string_view text, size_t at) {
  const char quote = text[at++];
  if (quote != '"' && quote != '\'') return at;
  while (at < text.size() && text[at] != quote) at += text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

int depth_change(char c) {
  if (c == '(' || c == '[' || c == '{') return 1;
  return c == ')' || c == ']' || c == '}' ? -1 : 0;
}

bool is_identifier(std::string_view text) {
  return !text.empty() && !is_digit(text.front()) && std::ranges::all_of(text, is_word_char);
}

std::string_view without_comment(std::string_view line) {
  size_t at = 0;
  while (at < line.size() && line[at] != '#') at = step(line, at);
  return trim(line.substr(0, at));
}

// How many more brackets the text opens than it closes.
int open_brackets(std::string_view text) {
  int depth = 0;
  for (size_t at = 0; at < text.size(); at = step(text, at)) depth += depth_change(text[at]);
  return depth;
}

// Cuts where `separator` stands outside brackets and strings. Parts are trimmed, and never empty.
std::vector<std::string_view> split_outside_brackets(std::string_view text,
                                                     std::string_view separator) {
  std::vector<std::string_view> parts = split_outermost(text, separator);
  std::erase(parts, "");
  return parts;
}

// The variables that an expression reads: no attribute, keyword argument or word in a string.
std::vector<std::string_view> variables_in(std::string_view expression) {
  std::vector<std::string_view> variables;
  int depth = 0;
  for (size_t at = 0; at < expression.size();) {
    if (!is_word_char(expression[at])) {
      depth += depth_change(expression[at]);
      at = step(expression, at);
      continue;
    }
    const size_t start = at;
    while (at < expression.size() && is_word_char(expression[at])) ++at;
    const std::string_view rest = expression.substr(at);
    const bool is_attribute = start > 0 && expression[start - 1] == '.';
    const bool is_keyword = depth > 0 && (begins(rest, " = ") || begins(rest, "="));
    if (!is_attribute && !is_keyword) variables.push_back(expression.substr(start, at - start));
  }
  return variables;
}

using enum Node::Kind;

// name: "type"
Node declared(std::string_view declaration) {
  std::string_view type = trim(after(declaration, ":"));
  if (consume(type, "\"")) type = before(type, "\"");
  return {.name = trim(before(declaration, ":")), .type = type};
}

bool reads_attribute(std::string_view expression) {
  while (consume(expression, "getattr(")) {
    if (begins(expression, "self")) return !contains(expression, "(");
  }
  return begins(expression, "self.") && !contains(expression, "(");
}

class GraphReader {
 public:
  void read(std::string_view line) {
    ++line_;
    line = trim(line);
    if (line.starts_with('#')) return read_comment(line);
    line = without_comment(line);
    if (consume(line, "def ")) {
      section_ = Section::kOutside;
      if (consume(line, "forward(")) begin_graph(line);
    } else if (contains(line, "class ") && line.ends_with("Module):")) {
      class_name_ = before(after(line, "class "), "(");
      section_ = Section::kOutside;
    } else if (section_ == Section::kSignature) {
      read_parameters(line);
    } else if (section_ == Section::kReturn) {
      read_results(line);
    } else if (section_ == Section::kBody && !line.empty()) {
      read_statements(line);
    }
  }

  std::vector<Graph> take() { return std::move(graphs_); }

 private:
  enum class Section : uint8_t { kOutside, kSignature, kBody, kReturn };

  Graph& graph() { return graphs_.back(); }

  void begin_graph(std::string_view parameters) {
    graphs_.push_back({.name = class_name_});
    place_ = {};
    depth_ = 1;
    section_ = Section::kSignature;
    read_parameters(parameters);
  }

  // # File: /path/model.py:8 in forward, code: y = x.sin()
  void read_comment(std::string_view comment) {
    if (begins(comment, "# No stacktrace")) place_ = {};
    const std::string_view place = after(before(comment, ", code: "), "File: ");
    if (place.empty()) return;
    place_ = parse_place(place);
    place_.code = after(comment, ", code: ");
  }

  void read_parameters(std::string_view line) {
    depth_ += open_brackets(line);
    if (depth_ <= 0) {
      line = before_last(before(line, " -> "), ")");
      section_ = Section::kBody;
    }
    add_inputs(split_outside_brackets(line, ","));
  }

  void add_inputs(const std::vector<std::string_view>& declarations) {
    for (const std::string_view declaration : declarations) {
      Node input = declared(before(declaration, " = "));
      if (!is_identifier(input.name) || input.name == "self" || graph().find(input.name) != nullptr)
        continue;
      input.kind = kInput;
      input.has_own_line = declarations.size() == 1;
      add(std::move(input));
    }
  }

  // The signature named containers, and these are the real inputs that were in them.
  void flatten_inputs(std::string_view targets, std::string_view call) {
    const std::vector<std::string_view> containers = variables_in(call);
    const std::vector<std::string_view> names = split_outside_brackets(targets, ",");
    Graph& flat = graph();
    if (!std::ranges::all_of(flat.nodes, [](const Node& node) { return node.kind == kInput; }))
      return;
    std::erase_if(flat.nodes, [&](const Node& node) {
      return std::ranges::count(containers, node.name) > std::ranges::count(names, node.name);
    });
    flat.index_of.clear();
    for (uint32_t at = 0; at < flat.nodes.size(); ++at) flat.index_of[flat.nodes[at].name] = at;
    add_inputs(names);
  }

  void read_statements(std::string_view line) {
    if (line == "return" || begins(line, "return ")) {
      add({.kind = kOutput, .name = "return"});
      depth_ = 0;
      section_ = Section::kReturn;
      return read_results(after(line, "return"));
    }
    const std::vector<std::string_view> statements = split_outside_brackets(line, ";");
    if (statements.empty()) return;
    const std::vector<std::string_view> sides = split_outside_brackets(statements[0], " = ");
    if (sides.size() == 2 && contains(before(sides[1], "("), "tree_flatten")) {
      flatten_inputs(sides[0], sides[1]);
    } else if (sides.size() == 2 && is_identifier(declared(sides[0]).name)) {
      assign(declared(sides[0]), sides[1]);
    } else if (sides.size() == 1 && is_identifier(declared(sides[0]).name)) {
      add_inputs(statements);
    } else if (statements.size() > 1) {
      mutate(declared(before(statements[1], " = ")), statements[0]);
    }
  }

  void assign(Node node, std::string_view expression) {
    // Dynamo gives each input a second name, which is the one that the graph knows it by.
    if (const auto known = graph().index_of.find(expression);
        known != graph().index_of.end() && graph().nodes[known->second].kind == kInput) {
      const uint32_t index = known->second;
      Node& input = graph().nodes[index];
      input.name = node.name;
      input.line = line_;
      input.has_own_line = true;
      graph().index_of[node.name] = index;
      return;
    }
    node.kind = reads_attribute(expression) ? kAttribute : kCall;
    node.op = node.kind == kAttribute ? expression : op_of(expression);
    connect(node, expression);
    add(std::move(node));
  }

  // x += y;  x_1 = x
  void mutate(Node node, std::string_view statement) {
    if (!is_identifier(node.name)) return;
    node.op = op_of(statement);
    connect(node, statement);
    add(std::move(node));
  }

  std::string_view op_of(std::string_view expression) {
    const std::vector<std::string_view> words = split_outside_brackets(expression, " ");
    if (words.size() > 2) return words[1] == "=" ? "setitem" : words[1];
    if (expression.starts_with('-') || expression.starts_with('~')) return expression.substr(0, 1);
    std::string_view callee = expression.substr(0, expression.find_first_of("(["));
    if (graph().find(callee) != nullptr && expression.ends_with(']')) return "getitem";
    if (contains(callee, ".") && graph().find(before(callee, ".")) != nullptr)
      return after(callee, ".");
    consume(callee, "torch.ops.");
    consume_suffix(callee, ".default");
    return callee;
  }

  void read_results(std::string_view line) {
    connect(graph().nodes.back(), line);
    depth_ += open_brackets(line);
    if (depth_ <= 0) section_ = Section::kOutside;
  }

  void connect(Node& node, std::string_view expression) {
    for (const std::string_view variable : variables_in(expression)) {
      const auto found = graph().index_of.find(variable);
      if (found != graph().index_of.end() && !is_among(found->second, node.inputs))
        node.inputs.push_back(found->second);
    }
  }

  void add(Node node) {
    node.line = line_;
    if (node.kind == kCall) node.place = place_;
    graph().index_of[node.name] = static_cast<uint32_t>(graph().nodes.size());
    graph().nodes.push_back(std::move(node));
  }

  std::vector<Graph> graphs_;
  std::string_view class_name_;
  Section section_ = Section::kOutside;
  int depth_ = 0;  // of brackets, in a signature or a return that takes several lines
  uint32_t line_ = 0;
  Frame place_;
};

}  // namespace

std::string_view Node::shape() const {
  const size_t end = type.find(']');
  return end == kNotFound ? type : type.substr(0, end + 1);
}

const Node* Graph::find(std::string_view node_name) const {
  const auto found = index_of.find(node_name);
  return found == index_of.end() ? nullptr : &nodes[found->second];
}

std::vector<Graph> parse_graphs(std::string_view text) {
  GraphReader reader;
  while (!text.empty()) reader.read(take_line(text));
  return reader.take();
}

const Node* find_node(const std::vector<Graph>& graphs, std::string_view name) {
  for (const Graph& graph : graphs) {
    if (const Node* node = graph.find(name)) return node;
  }
  return nullptr;
}

bool is_graph(const RecordType& type) {
  constexpr auto kPatterns = std::to_array<std::string_view>(
      {"*_graph", "*_pre_grad", "*_post_grad", "compiled_autograd_graph*", "optimize_ddp_split_*",
       "exported_program", "vllm_*"});
  return !type.claims_json && type.name != "lazy_graph" &&
         std::ranges::any_of(kPatterns,
                             [&](std::string_view pattern) { return matches(pattern, type.name); });
}

}  // namespace tlview::fx
