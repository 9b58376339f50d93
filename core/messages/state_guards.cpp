#include <algorithm>
#include <array>

#include "base/json_reader.h"
#include "base/text.h"
#include "messages/guard_parsers.h"

namespace tlview {
namespace {

Guard state_guard(std::string_view name, std::optional<std::string_view> expected = {}) {
  using enum Guard::Kind;
  // The dtype and the cache change along with it, and are not worth a sentence of their own.
  if (name.starts_with("autocast")) return one_guard(kAutocast, "", "autocast", expected).front();
  return one_guard(name == "grad_mode" ? kGradMode : kGlobalState, "", name, expected).front();
}

// GLOBAL_STATE changed: grad_mode autocast(cpu)_enabled
std::vector<Guard> parse_changed_state(std::string_view names) {
  std::vector<Guard> guards;
  for (const std::string_view name : split(trim(names), " ")) {
    Guard guard = state_guard(name.empty() ? "global state" : name);
    if (guards.empty() || guards.back().aspect != guard.aspect) guards.push_back(std::move(guard));
  }
  return guards;
}

// From c10::ScalarType's number.
std::string scalar_type_name(JsonValue number) {
  constexpr auto kNames = std::to_array<std::pair<int64_t, std::string_view>>(
      {{5, "float16"}, {6, "float32"}, {7, "float64"}, {15, "bfloat16"}});
  for (const auto& [value, name] : kNames) {
    if (number.integer() == value) return std::string(name);
  }
  return number.text();
}

std::string describe_autocast(JsonValue state) {
  const std::vector<JsonValue> enabled = state["enabled"].items();
  const std::vector<JsonValue> dtypes = state["dtype"].items();
  for (size_t device = 0; device < std::min(enabled.size(), dtypes.size()); ++device) {
    if (enabled[device].is_true()) return scalar_type_name(dtypes[device]);
  }
  return "off";
}

std::vector<Guard> parse_expected_state(std::string_view json) {
  const JsonDocument state(json);
  std::vector<Guard> guards;
  for (const auto& [name, value] : state.root().members()) {
    std::string expected = value.text();
    if (expected == "true" || expected == "false") expected = value.is_true() ? "on" : "off";
    if (name == "default_dtype") expected = scalar_type_name(value);
    if (name == "autocast_state") expected = describe_autocast(value);
    guards.push_back(state_guard(name, expected));
  }
  return guards;
}

}  // namespace

std::vector<Guard> parse_state_guard(std::string_view check) {
  if (consume(check, "GLOBAL_STATE changed:")) return parse_changed_state(check);
  if (consume(check, "___check_global_state() against ")) return parse_expected_state(check);
  if (consume(check, "utils_device.CURRENT_DEVICE == "))
    return {state_guard("default_device", check)};
  // Through PyTorch 2.8 a different backend is a failure with no text.
  if (check.empty() || check.starts_with("BACKEND_MATCH") ||
      check.starts_with("___check_current_backend")) {
    return one_guard(Guard::Kind::kBackend, "");
  }
  constexpr auto kOpaque = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"___check_global_state*", "global state"},
      {"___check_torch_function_mode_stack*", "torch function modes"},
      {"*forward_ad._current_level ==*", "forward-mode AD level"},
      {"*compare_functorch_state(*", "torch.func transforms"},
      {"*top_saved_tensors_hooks*", "saved tensor hooks"},
  });
  for (const auto& [pattern, name] : kOpaque) {
    if (matches(pattern, check)) return {state_guard(name)};
  }
  return {};
}

}  // namespace tlview
