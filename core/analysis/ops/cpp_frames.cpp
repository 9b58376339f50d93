#include "analysis/ops/cpp_frames.h"

#include <algorithm>

#include "base/text.h"
#include "messages/readable.h"

namespace tlview {
namespace {

using Role = CppFrames::Role;

// The first that matches wins.
constexpr auto kRoles = std::to_array<std::pair<std::string_view, Role>>({
    {"*::redispatch", Role::kPlumbing},
    {"at::_ops::*", Role::kEntry},
    {"THP*", Role::kBinding},
    {"torch::autograd::THP*", Role::kBinding},
    {"torch::autograd::dispatch_*", Role::kBinding},
    {"torch::autograd::TypeError_to_NotImplemented_", Role::kPlumbing},
    {"torch::jit::invokeOperatorFromPython", Role::kBinding},
    {"torch::jit::_get_operation_for_overload_or_packet", Role::kBinding},
    {"c10::TensorImpl::*", Role::kAccessor},
    {"at::TensorBase::*", Role::kAccessor},
    {"at::Tensor::*", Role::kAccessor},
    {"torch_xla::XLATensorImpl::*", Role::kAccessor},
    {"torch::lazy::LTCTensorImpl::*", Role::kAccessor},
    {"c10::*", Role::kPlumbing},
    {"std::*", Role::kPlumbing},
    {"pybind11::*", Role::kPlumbing},
    {"at::impl::*", Role::kPlumbing},
    {"torch::detail::*", Role::kPlumbing},
    {"torch::unwind::*", Role::kPlumbing},
    {"torch::CapturedTraceback::*", Role::kPlumbing},
    {"torch::handle_torch_function*", Role::kPlumbing},
    {"torch::impl::*", Role::kPlumbing},
    {"torch::jit::initJITBindings*", Role::kPlumbing},
    {"torch::jit::Operation::*", Role::kPlumbing},
    {"tsl::CurrentStackTrace", Role::kPlumbing},
    {"torch_xla::fn_tracker::*", Role::kPlumbing},
});

Role role_of(std::string_view name) {
  for (const auto& [pattern, role] : kRoles) {
    if (matches(pattern, name)) return role;
  }
  // C has no namespaces, and all the C here is the interpreter's or the system's.
  return contains(name, "::") ? Role::kCode : Role::kPlumbing;
}

// "view" for at::_ops::view::call, THPVariable_view and aten.view alike.
std::string_view bare_name(std::string_view name) {
  consume_suffix(name, "::call");
  name = after_last(name, "::");
  if (!consume(name, "THPVariable_") && contains(name, ".")) name = before(after(name, "."), ".");
  return name;
}

// Python's ways to ask for a tensor's sizes and layout.
bool is_property_binding(std::string_view name) {
  return name.starts_with("THPSize_") ||
         contains(" size get_shape dim get_ndim length numel stride storage_offset is_contiguous ",
                  concat(' ', bare_name(name), ' '));
}

}  // namespace

const CppFrames::Info& CppFrames::info_of(const Frame& frame) {
  const auto [entry, is_new] = known_.try_emplace(frame.function.data());
  if (is_new) {
    entry->second.name = short_symbol(frame.function);
    entry->second.role = role_of(entry->second.name);
  }
  return entry->second;
}

CppFrames::Caller CppFrames::caller_of(const OpSite& site) {
  using enum Caller::Language;
  if (site.cpp == nullptr) return {};
  const Stack& stack = *site.cpp;
  const auto has_name = [](const Frame& frame) {
    return frame.is_cpp && frame.function != kUnknownSymbol;
  };
  if (std::ranges::none_of(stack, has_name)) return {};

  // A read of a tensor's sizes goes straight to the tensor. Any other operator goes through the
  // dispatcher, and the frames inside its entry are its own kernels.
  const auto is_tensors = [&](const Frame& frame) {
    const std::string_view name = info_of(frame).name;
    return frame.is_cpp && (contains(name, "torchDispatchFromTensorImpl") ||
                            contains(name, "TensorImpl::SetupSize") || name.ends_with("_custom"));
  };
  const auto is_entry = [&](const Frame& frame) {
    return frame.is_cpp && info_of(frame).role == Role::kEntry;
  };
  auto at = std::find_if(stack.rbegin(), stack.rend(),
                         [&](const Frame& frame) { return is_tensors(frame) || is_entry(frame); });
  if (at == stack.rend() && (!site.error.empty() || site.op.starts_with('('))) return {};
  const bool is_property = at != stack.rend() && !is_entry(*at);
  const std::string_view entered =
      is_property || at == stack.rend() ? "" : bare_name(info_of(*at).name);
  for (at = at == stack.rend() ? stack.rbegin() : std::next(at); at != stack.rend() && at->is_cpp;
       ++at) {
    const auto& [name, role] = info_of(*at);
    // at::view and at::Tensor::view do nothing but call the entry.
    const bool is_wrapper = !is_property && std::ranges::count(name, ':') == 2 &&
                            name.starts_with("at::") && entered.starts_with(bare_name(name));
    if (role == Role::kPlumbing || role == Role::kAccessor || is_wrapper) continue;
    if (role == Role::kBinding && (!is_property || is_property_binding(name))) break;
    return {kCpp, &*at};
  }
  return {kPython};
}

}  // namespace tlview
