#include "analysis/failures/evidence.h"

#include <algorithm>
#include <array>
#include <span>

#include "analysis/breaks/evidence.h"
#include "analysis/common/finding.h"
#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"
#include "messages/error_lines.h"

namespace tlview {
namespace {

bool passes_through(const Stack& stack, std::initializer_list<std::string_view> paths) {
  return std::ranges::any_of(stack, [&](const Frame& frame) {
    return contains_any(replace_all(frame.file, "\\", "/"), paths);
  });
}

bool mentions(const PrintedError& printed, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(printed.chain, [&](const PrintedError::Part& part) {
    return contains_any(part.message, words) || contains_any(part.type, words);
  });
}

bool is_export_frame(const Frame& frame) {
  return passes_through({frame}, {"torch/export/", "torch/_export/", "torch/onnx/"});
}

bool is_converter_frame(const Frame& frame) {
  return passes_through(
      {frame},
      {"coremltools/converters/", "executorch/exir/", "executorch/backends/", "ai_edge_torch/",
       "litert_torch/", "torch_tensorrt/_compile.py", "torch_tensorrt/ts/",
       "torch_tensorrt/dynamo/_compiler.py", "torch_tensorrt/dynamo/conversion/", "openvino/tools/",
       "tvm/relax/frontend/", "tvm/relay/frontend/", "torch_mlir/", "turbine/aot/", "onnx2tf/",
       "torch2trt/torch2trt.py", "torch2trt/converters/", "optimum/exporters/"});
}

// A converter may also be a backend of `torch.compile`, or be waiting for PyTorch to run the model.
bool is_raised_in_converter(const PrintedError& printed) {
  const Stack& stack = printed.stack;
  const auto inner = std::find_if(stack.rbegin(), stack.rend(), [](const Frame& frame) {
    return is_converter_frame(frame) || is_export_frame(frame) ||
           origin_of(frame.file) == Origin::kUser;
  });
  return inner != stack.rend() && is_converter_frame(*inner) && inner->function != "<module>" &&
         !passes_through(stack, {"/convert_frame.py", "/symbolic_convert.py", "/output_graph.py",
                                 "/dynamo/backend/"}) &&
         !mentions(printed, {"' raised:"});
}

// Dynamo and Inductor wrap this exception in one of their own, and an export does not.
bool is_bare_data_dependence(const MetError& error) {
  const PrintedError& printed = error.printed;
  return printed.last().type == "GuardOnDataDependentSymNode" && !printed.has_stock_advice &&
         error.compiled.function.empty() && printed.traced.empty() &&
         !passes_through(printed.stack, {"/_dynamo/", "/_inductor/", "/_functorch/"});
}

// An export calls a size by the name of its `Dim`, and `torch.compile` by its source: L['x']
bool violates_named_size(const PrintedError& printed) {
  const std::string_view sizes = after(printed.last().message, "Constraints violated (");
  return !sizes.empty() &&
         (printed.last().type == "UserError" || !contains(first_line(sizes), "["));
}

bool is_of_export(const MetError& error) {
  const PrintedError& printed = error.printed;
  return std::ranges::any_of(printed.stack, is_export_frame) || is_raised_in_converter(printed) ||
         is_bare_data_dependence(error) ||
         (!printed.stack.empty() &&
          contains_any(printed.stack.back().code, {"onnx.export(", "export.export("})) ||
         violates_named_size(printed) ||
         (mentions(printed, {"torch.export"}) && !mentions(printed, {"torch.compile"})) ||
         mentions(printed, {"draft_export", "ExportError", "_export/", "Dim.AUTO\n",
                            "Suggested fixes:", "dynamic_shapes`", "Exporter", " to ONNX",
                            "When exporting, ", "ONNX export", "ONNX: export", "torch.onnx",
                            "SymbolicValueError", "SpecViolationError", "during export",
                            "The following call raised this error"});
}

// `torch.compiler.disable` goes through the same file as a compiled call, as in every optimizer.
bool calls_compiled_code(const Stack& stack) {
  for (size_t i = 0; i < stack.size(); ++i) {
    if (stack[i].file.ends_with("eval_frame.py") &&
        (i == 0 || !stack[i - 1].file.ends_with("_compile.py")))
      return true;
  }
  return passes_through(stack, {"torchinductor_", "torch/_inductor/", "/_aot_autograd/"});
}

// The compiler may have been calling into the standard library or SymPy.
bool is_raised_in_compiler(const PrintedError& printed) {
  if (is_raised_in_converter(printed)) return false;
  const auto inner = std::find_if(printed.stack.rbegin(), printed.stack.rend(), [](auto& frame) {
    return origin_of(frame.file) != Origin::kLibrary && frame.file != "<string>";
  });
  if (!printed.traced.empty() && !mentions(printed, {"CUDAGraphs"})) return true;
  // An export's modes only pass on the model's own call of an operator.
  if (inner == printed.stack.rend() || inner->function == "__torch_function__") return false;
  if (printed.last().type == "AssertionError" && contains(inner->file, "_dynamo")) return true;
  return passes_through({*inner},
                        {"torch/_dynamo/", "torch/_inductor/", "torch/_functorch/", "torch/fx/",
                         "torch/_subclasses/", "torch/_guards", "torch/export/", "torch/_export/",
                         "torch/onnx/", "torch/_higher_order_ops/", "torch/utils/_sympy/"}) &&
         !passes_through(
             {*inner}, {"eval_frame.py", "output_code.py", "/runtime/", "cudagraph", "_wrappers.py",
                        "torch/onnx/utils.py", "torchscript_exporter/", "torch/onnx/symbolic_",
                        "external_utils.py", "graph_module.py", "/utils.py"});
}

// A later line in which a message says what to do, other than to report it.
std::string_view own_advice_in(std::string_view message) {
  for (const std::string_view line : split(after(message, "\n"), "\n")) {
    if (contains_any(line, {"lease ", "onsider ", "Try ", "To fix", "You can ", "instead"}) &&
        !contains_any(line, {"http", "issue", "report", "TORCH", "CUDA_LAUNCH", "  Hint:"}))
      return trim(line);
  }
  return {};
}

// A library may be run from its checkout, where any folder above a subpackage could be its own.
void add_checkout_frame(const Frame& frame, Evidence& evidence) {
  if (origin_of(frame.file) != Origin::kUser) return;
  const std::string path = replace_all(frame.file, "\\", "/");
  for (std::string_view rest = path; std::ranges::count(rest, '/') >= 2; rest = after(rest, "/"))
    evidence.add(Clue::kStack, concat(rest, ':', frame.function));
}

// A paste may have wrapped the words that a rule looks for.
std::string on_one_line(std::string_view message) {
  std::vector<std::string_view> lines = map_each(split(message, "\n"), trim);
  std::erase(lines, "");
  return join(lines, " ");
}

}  // namespace

MetError MetError::of(PrintedError printed) {
  // Without Dynamo, an export runs the model's own code, whose frames are then on the stack.
  const auto start = std::ranges::find_if(printed.stack, is_export_frame);
  const auto is_foreign = [](const Frame& frame) {
    return origin_of(frame.file) != Origin::kTorch && frame.file != "<string>" &&
           !passes_through({frame}, {"/concurrent/futures/"});  // it raises what a worker did
  };
  MetError error = {.user_stack = those_where(printed.stack, is_foreign)};
  error.traced_frames = static_cast<size_t>(std::count_if(start, printed.stack.end(), is_foreign)) +
                        printed.traced.size();
  // A paste that begins at the traced stack has lost the line which says so.
  if (error.traced_frames == 0 && !printed.is_whole && is_raised_break(printed) &&
      error.user_stack.size() == printed.stack.size())
    error.traced_frames = error.user_stack.size();
  append(error.user_stack, printed.traced);
  error.printed = std::move(printed);
  return error;
}

Activity activity_of(const MetError& error) {
  const PrintedError& printed = error.printed;
  if (is_of_export(error)) return Activity::kExporting;
  // TorchScript is no part of `torch.compile`, though it too quotes the code that it compiles.
  if (!error.compiled && !passes_through(printed.stack, {"/_dynamo/"}) &&
      (passes_through(printed.stack, {"torch/jit/"}) ||
       mentions(printed, {kScriptMark, "TorchScript interpreter"})))
    return Activity::kUnknown;
  if (error.compiled || printed.has_stock_advice || is_raised_in_compiler(printed) ||
      is_raised_break(printed) ||
      passes_through(printed.stack, {"/convert_frame.py", "/symbolic_convert.py", "/compile_fx.py",
                                     "/output_graph.py", "_dynamo/utils.py", "_dynamo/variables/",
                                     "/compile_worker/", "/fake_tensor.py"}) ||
      mentions(printed,
               {"' raised:", "InductorError", "BackendCompilerFailed", "TorchDynamoError",
                "TorchRuntimeError", "LoweringException", "Failed running call_", "FakeTensor"}))
    return Activity::kCompiling;
  if (calls_compiled_code(printed.stack) || mentions(printed, {"CUDAGraphs"}))
    return Activity::kRunning;
  return printed.is_whole && !printed.stack.empty() ? Activity::kEager : Activity::kUnknown;
}

bool is_raised_break(const PrintedError& printed) {
  constexpr std::array kClasses = {"Unsupported", "UserError", "UncapturedHigherOrderOpError",
                                   "GuardOnDataDependentSymNode"};
  const PrintedError::Part& last = printed.last();
  if (!last.type.empty() && is_among(last.type, kClasses)) return true;
  if (contains(last.message, "\n  Explanation:"))
    return last.type != "TorchRuntimeError" || contains(last.message, "data-dependent");
  return last.type.empty() && !printed.traced.empty() &&
         !contains_any(last.message, {" raised:", "Failed running ", "Found from", "Error: "});
}

void add_clues(const MetError& error, Evidence& evidence) {
  const PrintedError& printed = error.printed;
  for (const PrintedError::Part& part : printed.chain | std::views::reverse) {
    evidence.add({{Clue::kKind, part.type}, {Clue::kDetail, part.message}});
    if (contains(part.message, "\n")) evidence.add(Clue::kDetail, on_one_line(part.message));
    // As it reads when another exception quotes it.
    if (!part.type.empty())
      evidence.add(Clue::kDetail, concat(part.type, ": ", first_line(part.message)));
  }
  // A paste may end just before the exception.
  if (printed.last().message.empty() && !printed.stack.empty())
    evidence.add(Clue::kDetail, printed.stack.back().code);
  for (const Stack* stack : {&printed.stack, &printed.traced}) {
    add_frames(Clue::kStack, *stack, evidence);
    for (const Frame& frame : *stack) add_checkout_frame(frame, evidence);
  }

  const Frame user = error.user_frame();
  const bool is_traced =
      std::ranges::any_of(std::span(error.user_stack).last(error.traced_frames),
                          [&](const Frame& each) { return each.is_same_line(user); });
  const std::string_view message = printed.last().message;
  add_clues(
      {Explanation::parse(message), message, error.user_stack, user, is_traced, error.compiled},
      evidence);

  constexpr std::array kTraits = {"", "eager", "running", "compiling", "exporting"};
  evidence.add_trait(kTraits[static_cast<size_t>(activity_of(error))]);
  evidence.add_trait("in_compiler", is_raised_in_compiler(printed));
  evidence.add_trait("converter", is_raised_in_converter(printed));
  evidence.add_trait("generated", passes_through(printed.stack, {"/triton_heuristics.py"}) ||
                                      mentions(printed, {"xindex", "def triton_", "tmp0", "tmp1",
                                                         "tmp2", "tmp3", "triton_helpers."}));
  evidence.add_trait("crash", printed.is_crash);
  evidence.add_trait("wordless", printed.is_wordless());
  evidence.add_trait(
      "onnx", passes_through(printed.stack, {"torch/onnx/_internal/exporter"}) ||
                  mentions(printed, {"TorchExportError", "This is step ", "'dynamic_axes' to",
                                     "GraphConstructionError", "(Refer to the full stack trace"}));
  evidence.add_trait(
      "torchscript",
      passes_through(printed.stack, {"torch/onnx/utils.py", "torchscript_exporter/",
                                     "torch/onnx/symbolic_", "torch/jit/_trace.py"}) ||
          mentions(printed, {"SymbolicValueError", "prim::", "ONNX export failed", "ONNX export of",
                             "opset version"}));
  evidence.add_trait("windows", mentions(printed, {"WinError", ":\\"}) ||
                                    std::ranges::any_of(printed.stack, [](const Frame& frame) {
                                      return contains(frame.file, "\\");
                                    }));
  evidence.add_trait("backward", passes_through(printed.stack, {"torch/autograd/graph.py",
                                                                "torch/autograd/__init__.py"}));
}

std::string telling_line(const PrintedError& printed, const Advice& advice) {
  const std::string_view message = printed.last().message;
  if (contains_any(message, {kScriptMark, "Traceback of TorchScript"})) {
    const std::optional<ClassLine> inner = ClassLine::parse(after_last(message, "\n"), false);
    return with_its_figures(inner ? inner->message : first_line(message));
  }
  if (const std::string_view own = own_advice_in(message);
      advice.is(RuleRole::kSecondary) && !own.empty() && !contains(headline_of(message), own))
    return concat(sentence(headline_of(message)), ' ', headline_of(own));
  if (!contains(message, "\n  Explanation:")) {
    const bool is_wrapper = advice.matched.empty() ||
                            first_line(advice.matched).ends_with(" raised:") ||
                            advice.matched.starts_with(concat(printed.last().type, ": "));
    return headline_of(is_wrapper ? std::string(message) : with_its_figures(advice.matched));
  }
  // The title is of a whole kind of break, and the explanation names the thing itself.
  const Explanation explanation = Explanation::parse(message);
  const std::string headline = headline_of(message);
  return headline == explanation.title && contains(first_line(explanation.detail), "`")
             ? concat(sentence(headline), ' ',
                      headline_of(before(before(explanation.detail, " (e.g."), ". ")))
             : headline;
}

std::string with_cause(const Advice& advice, std::string_view account) {
  const bool is_known = advice.rule != nullptr && !advice.is(RuleRole::kSecondary);
  return concat(is_known ? sentence(advice.rule->title) + ' ' : "", account);
}

}  // namespace tlview
