#include "console/components.h"

#include <array>

#include "base/text.h"

namespace tlview::console {
namespace {

// Modules under `torch`. The first that fits wins.
constexpr auto kComponents = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"_dynamo.backends.distributed", "distributed"},
    {"_dynamo.compiled_autograd", "autograd"},
    {"_dynamo", "dynamo"},
    {"_functorch", "aot"},
    {"_inductor", "inductor"},
    {"fx.experimental.symbolic_shapes", "dynamic"},
    {"fx.experimental.sym_node", "dynamic"},
    {"fx.experimental.recording", "dynamic"},
    {"fx", "fx"},
    {"_subclasses", "fake_tensor"},
    {"distributed", "distributed"},
    {"nn.parallel", "distributed"},
    {"_export", "export"},
    {"export", "export"},
    {"autograd", "autograd"},
    {"onnx", "onnx"},
});

}  // namespace

std::string_view component_of(const torch_logs::Line& line) {
  if (!line.has_prefix()) return "output";
  if (line.style == torch_logs::Line::Style::kCpp || contains(line.origin, ".cpp:")) return "cpp";
  // A path and a logger's name then read alike.
  const std::string dotted = '.' + replace_all(replace_all(line.origin, "/", "."), "\\", ".");
  std::string_view module = after_last(dotted, ".torch.");
  consume(module, ".");
  for (const auto& [start, component] : kComponents) {
    if (module.starts_with(start)) return component;
  }
  return "torch";
}

}  // namespace tlview::console
