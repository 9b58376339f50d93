#include "analysis/time/phases.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "base/text.h"

namespace tlview {
namespace {

// clang-format off
constexpr std::array<std::pair<std::string_view, std::string_view>, kPhaseCount> kPhases = {{
    {"Tracing", "Dynamo runs the bytecode symbolically to capture a graph"},
    {"Backend", "The backend's own work, outside the phases that it reports"},
    {"AOTAutograd", "Tracing to ATen operators, deriving the backward pass and partitioning"},
    {"Graph passes", "Pattern matching and other rewrites of the graph"},
    {"Lowering", "Inductor turns operators into loops"},
    {"Code generation", "Fusing loops and writing the kernels and their wrapper"},
    {"Kernel compilation", "Running the Triton or C++ compiler, or waiting for it"},
    {"Autotuning", "Timing candidate kernels"},
    {"CUDA graphs", "Warming up and recording CUDA graphs"},
    {"Caches", "Computing keys, and reading and writing cache entries"},
    {"Guards", "Building the checks that decide when the code can be reused"},
    {"Other", "Garbage collection, logging and whatever is not timed"},
}};

// On names in lower case. The first that matches wins.
constexpr auto kPhaseByName = std::to_array<std::pair<std::string_view, Phase>>({
    {"pass.*", Phase::kGraphPasses}, {"*_passes", Phase::kGraphPasses},
    {"*autotun*", Phase::kAutotuning}, {"*benchmark*", Phase::kAutotuning}, {"*_precompiling", Phase::kAutotuning},
    {"*cudagraph*", Phase::kCudaGraphs},
    {"compile_file", Phase::kKernelCompilation}, {"async_compile*", Phase::kKernelCompilation},
    {"*codecache.*", Phase::kKernelCompilation}, {"*triton_compile*", Phase::kKernelCompilation},
    {"*cache*", Phase::kCaches}, {"tritonbundler*", Phase::kCaches},
    {"code_gen", Phase::kCodeGeneration}, {"graphlowering.co*", Phase::kCodeGeneration},
    {"scheduler.*", Phase::kCodeGeneration}, {"*wrapper*.generate", Phase::kCodeGeneration},
    {"graphlowering.*", Phase::kLowering}, {"inductor_compile", Phase::kLowering}, {"compile_fx*", Phase::kLowering},
    {"create_aot_*", Phase::kAotAutograd}, {"aot_*", Phase::kAotAutograd}, {"min_cut_*", Phase::kAotAutograd},
    {"backend_compile", Phase::kBackend}, {"*call_user_compiler", Phase::kBackend}, {"*backward*", Phase::kBackend},
    {"build_guards", Phase::kGuards},
    {"entire_frame_compile", Phase::kTracing}, {"*compile_inner", Phase::kTracing},
    {"compile_attempt_*", Phase::kTracing}, {"bytecode_tracing", Phase::kTracing}, {"compiled_autograd", Phase::kTracing},
    {"dynamo", Phase::kOther}, {"gc", Phase::kOther},
});
// clang-format on

struct NameRole {
  std::optional<Phase> phase;
  bool is_backward = false;
};

NameRole role_of_step(std::string_view name) {
  const std::string lower = lower_case(name);
  for (const auto& [pattern, phase] : kPhaseByName) {
    if (matches(pattern, lower)) return {phase, is_backward_step(name)};
  }
  return {std::nullopt, is_backward_step(name)};
}

}  // namespace

std::string_view name_of(Phase phase) { return kPhases[static_cast<size_t>(phase)].first; }

std::string_view description_of(Phase phase) { return kPhases[static_cast<size_t>(phase)].second; }

std::vector<SpanRole> classify_spans(const Timeline& timeline) {
  std::unordered_map<const char*, NameRole> by_name;  // names are interned
  std::vector<SpanRole> roles;
  roles.reserve(timeline.spans().size());
  std::vector<size_t> enclosing;
  std::optional<double> busy_until;
  double idle = 0;
  for (const Span& span : timeline.spans()) {
    const auto [named, is_new] = by_name.try_emplace(span.name.data());
    if (is_new) named->second = role_of_step(span.name);
    enclosing.resize(span.depth);
    SpanRole role;
    if (enclosing.empty()) {
      idle += span.start - busy_until.value_or(span.start);
      busy_until = span.end;
    } else {
      SpanRole& outer = roles[enclosing.back()];
      outer.own_seconds = std::max(0.0, outer.own_seconds - span.seconds());
      role = outer;
    }
    role.phase = named->second.phase.value_or(role.phase);
    role.is_backward = role.is_backward || named->second.is_backward;
    role.own_seconds = span.seconds();
    role.idle_before = idle;
    enclosing.push_back(roles.size());
    roles.push_back(role);
  }
  return roles;
}

}  // namespace tlview
