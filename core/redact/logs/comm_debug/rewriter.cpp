#include <algorithm>

#include "base/text.h"
#include "messages/placement.h"
#include "redact/logs/pass.h"
#include "redact/text/symbols.h"
#include "report/comm_dump.h"

namespace tlview::redact {
namespace {

class TreeRewriter {
 public:
  explicit TreeRewriter(const Pass& pass) : filter_(pass.filter), tally_(pass.redaction.tally) {}

  ModuleTree rewrite(const Process& process, bool keeps_only_counts) {
    const ModuleTree& original = *process.modules;
    ModuleTree tree{original.modules, {}, original.is_table};
    for (Module& module : tree.modules) {
      tally_.place = {process.input, module.line, &process};
      if (keeps_only_counts)
        module = {.fqn = module.fqn,
                  .parent = module.parent,
                  .depth = module.depth,
                  .children = module.children,
                  .forward = module.forward,
                  .backward = module.backward};
      rewrite_module(module);
    }
    if (keeps_only_counts) return tree;
    tally_.place = {process.input, original.modules.front().line, &process};
    for (const Operation& operation : original.operations)
      tree.operations.push_back(rewrite_operation(operation));
    return tree;
  }

 private:
  std::string_view keep(const std::string& text) { return strings_.intern(text); }

  // Part by part, so that numbered layers stay numbered.
  std::string_view users_name(std::string_view dotted, std::string_view file = "model.py") {
    std::vector<std::string> parts;
    for (const std::string_view part : split(dotted, ".")) {
      const bool is_fixed =
          part.empty() || parse_integer<uint32_t>(part) || part == "Global" || part == "__main__";
      parts.push_back(is_fixed ? std::string(part) : filter_.function(part, file));
    }
    return keep(join(parts, "."));
  }

  std::string_view operator_name(std::string_view name) {
    return is_public_namespace(before(name, ".")) ? name : users_name(name);
  }

  std::string_view class_name(std::string_view type) {
    if (!contains(type, "'")) return keep(filter_.text(type, Context::kCode));
    const std::string_view name = before(after(type, "'"), "'");
    // FSDP makes a class of its own for each of the user's.
    const bool is_pytorchs =
        name.starts_with("torch.") && !after_last(name, ".").starts_with("FSDP");
    const std::string_view last = after_last(name, ".");
    if (!is_pytorchs && name.starts_with("torch."))
      return keep(concat("class '", before_last(name, "."), '.', users_name(last), '\''));
    return keep(concat(
        "class '", users_name(name, concat("site-packages/", replace_all(name, ".", "/"), ".py")),
        '\''));
  }

  std::string_view mesh(std::string_view text) {
    const Mesh parsed = Mesh::parse(text);
    const std::vector<std::string> sizes = write_each(parsed.dimensions, [&](const auto& each) {
      const auto& [name, size] = each;
      return name.empty() ? concat(size) : concat(users_name(name), '=', size);
    });
    if (sizes.empty()) return {};
    return keep(concat("DeviceMesh((", join(sizes, ", "), sizes.size() == 1 ? ",), '" : "), '",
                       filter_.text(parsed.device, Context::kKey), "')"));
  }

  std::string_view placements(std::string_view text) {
    return keep(filter_.text(text, Context::kKey));
  }

  void rewrite_module(Module& module) {
    if (!module.type.empty()) tally_.add(Kind::kArchitecture, module.type);
    module.fqn = users_name(module.fqn);
    module.type = class_name(module.type);
    for (Module::Parameter& parameter : module.parameters)
      parameter = {users_name(parameter.name), placements(parameter.placements)};
    for (Collectives* counts : {&module.forward, &module.backward}) {
      for (const auto& [name, count] : std::exchange(*counts, {}))
        (*counts)[operator_name(name)] = count;
    }
  }

  Operation rewrite_operation(const Operation& operation) {
    tally_.add(Kind::kArchitecture, operation.name);
    Operation rewritten{operator_name(operation.name), {}, mesh(operation.mesh)};
    for (const Operation::Operand& operand : operation.operands) {
      rewritten.operands.push_back(
          {keep(concat("torch.Size([", join(parse_shape(operand.shape), ", "), "])")),
           placements(operand.placements)});
    }
    return rewritten;
  }

  TextFilter& filter_;
  Tally& tally_;
  StringPool strings_;
};

}  // namespace

void rewrite_dumps(const Pass& pass) {
  // A file cannot be both, and a table is the one that can say whose it is.
  const Processes& processes = pass.analyses.processes();
  const bool as_table =
      pass.shares_file || std::ranges::any_of(processes, [&](const Process* each) {
        return each->modules->is_table || (processes.size() > 1 && each->rank);
      });
  for (const Process* process : processes) {
    TreeRewriter rewriter(pass);
    const ModuleTree tree = rewriter.rewrite(*process, pass.options.level == Level::kStructure);
    pass.redaction.records += tree.modules.size();
    if (pass.output == nullptr) continue;
    if (!pass.write(as_table ? write_table(tree, process->rank) : write_json_dump(tree))) return;
  }
}

}  // namespace tlview::redact
