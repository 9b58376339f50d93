#include "analysis/recompiles/cause.h"
#include "base/text.h"

namespace tlview {
namespace {

// For causes where the program may really want both cases.
constexpr std::string_view kOnePerCase =
    " If you need both, one compile for each is the least possible.";

bool is_zero_or_one(const std::optional<std::string>& size) { return size == "0" || size == "1"; }

std::string marking_call(std::string_view function, const Cause& cause) {
  const std::string_view source = cause.guard.source;
  const bool is_nameable =
      !source.starts_with("___") && !contains(source, "args[") && source.size() < 40;
  return concat('`', function, '(', is_nameable ? replace_all(source, "`", "'") : "tensor", ", ",
                parse_integer<uint32_t>(cause.guard.aspect).value_or(0), ")`");
}

std::string remedy_for_zero_or_one(const Cause& cause) {
  return concat("Sizes 0 and 1 get their own compile even when dynamic. To share one, call ",
                marking_call("torch._dynamo.decorators.mark_unbacked", cause),
                " before the first call.");
}

std::string remedy_for_size(const Cause& cause) {
  const std::string mark = marking_call("torch._dynamo.mark_dynamic", cause);
  if (cause.was_specialised) {
    return "The size was dynamic, but the code fixed it to one value. Replace the Python loop or "
           "constant that uses it with a tensor operation. The list of shapes has the line.";
  }
  if (cause.is_parameter) {
    return concat("Set `torch._dynamo.config.force_parameter_static_shapes = False` and call ",
                  mark, ".");
  }
  if (is_zero_or_one(cause.guard.expected) || is_zero_or_one(cause.guard.actual))
    return remedy_for_zero_or_one(cause);
  if (contains(cause.text, "___from_numpy(")) {
    return concat("Convert the array to a tensor before the call, and call ", mark, " on that.");
  }
  if (cause.guard.source.starts_with("___stack")) {
    return concat("The tensor comes from before a graph break. Remove the break, or call ", mark,
                  " where the tensor is made.");
  }
  return concat("Call ", mark, " before the first call, and do not compile with `dynamic=False`.");
}

std::string remedy_for_symbolic(const Cause& cause) {
  const Guard& guard = cause.guard;
  if (guard.aspect.empty()) {
    return "The code depends on this number's value. Pass it as a tensor and select with "
           "`torch.where`.";
  }
  if (guard.kind == Guard::Kind::kRange &&
      (is_zero_or_one(guard.actual) || guard.expected == "at least 2")) {
    return remedy_for_zero_or_one(cause);
  }
  if (cause.is_duck_sized) {
    return "Sizes that were equal at first share one symbol. Call `torch._dynamo.mark_dynamic` on "
           "each of them.";
  }
  if (contains(*guard.expected, "%") || contains(*guard.expected, "Mod(")) {
    return "The code depends on what the size is a multiple of. Pad to that multiple before the "
           "call.";
  }
  return concat("The code branches on this size. Replace the branch with a mask.", kOnePerCase);
}

std::string remedy_for_constant(const Cause& cause) {
  const std::string_view source = cause.guard.source;
  const std::string was = cause.guard.expected.value_or("");
  if (source.ends_with(".training")) {
    return "Training and evaluation need a compile each. To avoid the second, evaluate without "
           "compiling.";
  }
  if (contains(source, ".") && (was == "None" || (was == "False" && contains(source, "init")))) {
    return "If the first call sets this, set it beforehand, or make one call before compiling.";
  }
  if (was == "None" || cause.guard.actual == "None") {
    return "Pass the default that `None` stands for, or a neutral tensor, in every call.";
  }
  if (was == "True" || was == "False") {
    return concat("Make the flag a tensor and select with `torch.where`.", kOnePerCase);
  }
  if (!parse_number(was))
    return "Every new value compiles again. Use it outside the compiled function.";
  if (source.starts_with("___stack"))
    return "Keep the value a tensor instead of calling `.item()` on it.";
  if (contains(source, "param_groups[") && source.ends_with("['lr']")) {
    return "Give the optimizer its learning rate as a tensor: `lr=torch.tensor(...)`.";
  }
  if (cause.is_module_attribute &&
      (source.ends_with("layer_idx") || source.ends_with("layer_id"))) {
    return "Layers that are compiled one by one differ by this index, so they share no compile. "
           "Compile the module that holds them. If the index selects nothing, keep it in a tensor, "
           "with `register_buffer`.";
  }
  if (cause.is_module_attribute && !contains(source, "['"))
    return "Keep the number in a tensor, with `register_buffer`.";
  if (cause.is_global || contains(source, ".")) return "Keep the number in a tensor.";
  return "Pass the number as a tensor. If it is used as a size, compile with `dynamic=True`.";
}

std::string remedy_for_type(const Guard& guard) {
  if (guard.expected == "NoneType" || guard.actual == "NoneType")
    return "Pass a neutral tensor in place of `None`.";
  if (guard.expected == "Parameter" || guard.actual == "Parameter") {
    return "Pass a plain view of the parameter, `p.view_as(p)`, which still carries gradients.";
  }
  if (guard.expected && guard.expected == guard.actual)
    return "Define the class once, outside the loop.";
  return concat("Convert it to one type before the call.", kOnePerCase);
}

std::string remedy_for_identity(const Cause& cause) {
  if (cause.guard.source.ends_with(".training")) return remedy_for_constant(cause);
  return concat(
      "Create the object once and reuse it.",
      cause.may_be_flag()
          ? " If it is a flag, make it a tensor and select with `torch.where`."
          : " If it is an enum or another choice, branch on it outside the compiled function.");
}

}  // namespace

std::string remedy_for(const Cause& cause) {
  using enum Guard::Kind;
  switch (cause.guard.kind) {
    case kSize:
      return remedy_for_size(cause);
    case kStride:
      return "Call `.contiguous()` on it before the call, so that its layout is always the same.";
    case kRank:
      return "Reshape it to one number of dimensions before the call.";
    case kDtype:
      return concat("Cast it to one dtype before the call.", kOnePerCase);
    case kDevice:
      return concat("Move it to one device before the call.", kOnePerCase);
    case kRequiresGrad:
      if (cause.is_parameter)
        return concat("Freeze or unfreeze parameters before the first call.", kOnePerCase);
      return concat("Call `.detach()` on it if it needs no gradient.", kOnePerCase);
    case kInference:
      return "Call `.clone()` on it outside `torch.inference_mode`.";
    case kMarking:
      return "Mark the same dimensions in every call, the first included.";
    case kRange:
    case kRelation:
      return remedy_for_symbolic(cause);
    case kConstant:
      return remedy_for_constant(cause);
    case kLength:
      return "Keep its length the same: give a dict the same keys, pad a list, or stack its "
             "tensors into one with a dynamic first dimension.";
    case kDictKeys:
      return "Pass the same keys, in the same order, in every call.";
    case kMembership:
      return "Test membership outside the compiled function, and pass the outcome as a tensor.";
    case kAttribute:
      return "Create the attribute before the first call, and keep it.";
    case kHooks:
      return "Register hooks before the first call.";
    case kType:
      return remedy_for_type(cause.guard);
    case kIdentity:
      return remedy_for_identity(cause);
    case kFunction:
      return concat("Pass one function every time, or apply the one that varies outside.",
                    kOnePerCase);
    case kAliasing:
      return "Pass a view, `x.view_as(x)`, in place of the same tensor twice.";
    case kDeallocated:
      return "Keep the object alive and reuse it.";
    case kGradMode:
      return concat("Make every call, warm-up too, in the same grad mode.", kOnePerCase);
    case kAutocast:
      return concat("Make every call under the same `torch.autocast`.", kOnePerCase);
    case kGlobalState:
      return "Set it once, before the first call.";
    case kBackend:
      return "Call `torch.compile` once and keep the result.";
    case kRaw:
      return cause.guard.expected ? "Keep what this guard checks the same in every call."
                                  : "Run with `TORCH_LOGS=recompiles` to see the reason.";
  }
  return {};
}

}  // namespace tlview
