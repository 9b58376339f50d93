#include <algorithm>

#include "analysis/comm/collectives.h"
#include "base/json_skim.h"
#include "base/text.h"
#include "messages/placement.h"
#include "redact/logs/pass.h"
#include "redact/text/symbols.h"

namespace tlview::redact {
namespace {

class TreeRewriter {
 public:
  explicit TreeRewriter(const Pass& pass) : filter_(pass.filter), tally_(pass.tally()) {}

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

template <typename Range, typename Write>
std::string listed(const Range& items, Write write) {
  return concat('[', join(write_each(items, write), ", "), ']');
}

// CommDebugMode's two forms follow, as tlview and PyTorch's own visualizer read them.
std::string operation_as_json(const Operation& operation, ModulePass pass) {
  return concat(
      "\n{\"name\": ", encode_string(operation.name), ", \"input_shape\": ",
      listed(operation.operands, [](const auto& each) { return encode_string(each.shape); }),
      ", \"input_sharding\": ",
      listed(operation.operands, [](const auto& each) { return encode_string(each.placements); }),
      ", \"device_mesh\": ", encode_string(operation.mesh),
      ", \"is_bw\": ", pass == ModulePass::kForward ? "false" : "true",
      ", \"is_activation_checkpointing\": ",
      pass == ModulePass::kCheckpointing ? "true}" : "false}");
}

std::string module_as_json(const ModuleTree& tree, const Module& module) {
  const auto count_as_json = [](const auto& entry) {
    return concat('[', encode_string(entry.first), ", ", entry.second, ']');
  };
  std::string json = concat(
      "{\"fqn\": ", encode_string(module.fqn), ", \"module_type\": ", encode_string(module.type),
      ", \"parameters\": ",
      listed(module.parameters,
             [](const auto& each) {
               return concat('[', encode_string(each.name), ", ", encode_string(each.placements),
                             ']');
             }),
      ", \"children\": ",
      listed(module.children,
             [&](uint32_t child) { return '\n' + module_as_json(tree, tree.modules[child]); }),
      ",\n\"collectives_forward\": ", listed(module.forward, count_as_json),
      ", \"collectives_backward\": ", listed(module.backward, count_as_json));
  for (const ModulePass pass : kModulePasses) {
    json += concat(", \"operations_", name_of(pass),
                   "\": ", listed(module.operations[pass], [&](uint32_t index) {
                     return operation_as_json(tree.operations[index], pass);
                   }));
  }
  return json + '}';
}

// A rank goes before each line, as a launcher would put it.
std::string write_table(const ModuleTree& tree, std::optional<uint32_t> rank) {
  constexpr ByPass<std::string_view> kHeadings = {
      {"FORWARD PASS", "BACKWARD PASS", "ACTIVATION CHECKPOINTING"}};
  const std::string lead = rank ? concat("[default", *rank, "]:") : "";
  std::string table;
  for (const Module& module : tree.modules) {
    const auto add = [&](size_t indent, const auto&... parts) {
      table += concat(lead, std::string((4 * size_t{module.depth}) + indent, ' '), parts..., '\n');
    };
    add(0, module.fqn);
    if (!module.type.empty()) add(0, "*module type: ", module.type);
    if (!module.parameters.empty()) add(0, "*Parameter List");
    for (const auto& [name, placements] : module.parameters) add(1, '*', name, ": ", placements);
    const ByPass<Collectives> counts = {{module.forward, module.backward, {}}};
    for (const ModulePass pass : kModulePasses) {
      if (!counts[pass].empty() || !module.operations[pass].empty()) add(2, kHeadings[pass]);
      for (const auto& [name, count] : counts[pass]) add(4, '*', name, ": ", count);
      for (const uint32_t index : module.operations[pass]) {
        const Operation& operation = tree.operations[index];
        add(4, "**", operation.name);
        if (operation.operands.empty()) continue;
        add(6, "shape: ", listed(operation.operands, [](const auto& each) { return each.shape; }));
        add(6, "sharding: ", listed(operation.operands, [](const auto& each) {
              return each.placements;
            }));
        add(6, "device mesh: ", operation.mesh);
      }
    }
  }
  return table;
}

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
    if (!pass.write(as_table ? write_table(tree, process->rank)
                             : module_as_json(tree, tree.modules.front()) + '\n'))
      return;
  }
}

}  // namespace tlview::redact
