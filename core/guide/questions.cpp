#include "guide/questions.h"

#include <array>

namespace tlview::guide {
namespace {

constexpr auto kQuestions = std::to_array<Question>({
    {"Why is it recompiling?", "recompiles",
     "Each message names the function and the guard that failed, which says what changed."},
    {"Where is the graph break?", "graph_breaks",
     "Each message gives your line, and what on it could not be traced."},
    {"What code was generated?", "output_code",
     "The kernels come first, then the `call` function that runs them in order."},
    {"What was captured?", "graph_code",
     "One graph is printed for each stretch between graph breaks."},
    {"Why is a size not dynamic?", "dynamic",
     "`create_symbol` makes a size dynamic. `guard added` gives the line that restricted it."},
    {"What is checked on every call?", "guards",
     "Each check ends with the line of your code that made it necessary."},
    {"Where did tracing hang or fail?", "trace_source",
     "The last line printed is how far tracing got."},
    {"What is saved for backward?", "aot_graphs",
     "What the forward graph returns beyond your results is kept for the backward graph."},
    {"Why was this not fused?", "fusion,ir_pre_fusion",
     "Find the names of the two in the IR, then look for `cannot fuse` with those names."},
    {"Why are CUDA graphs not used?", "cudagraphs,perf_hints",
     "Look for `skipping cudagraphs`, which is followed by the reason."},
    {"Why was the cache missed?", "+torch._inductor.codecache",
     "Each lookup prints what went into its key. Compare that between two runs."},
    {"Why does export reject a size?", "export",
     "Look for `guard added` with the dimension's symbol: that line of the model restricts it."},
    {"How was my DDP model split?", "ddp,ddp_graphs",
     "The number of gradient buckets comes first, then the graph that is cut to match them."},
});

constexpr auto kTraceAdvice = std::to_array<std::string_view>({
    "Use `TORCH_TRACE=trace python train.py` when you do not yet know what is wrong. It records "
    "graph breaks, recompiles, guards, graphs and generated code in one run, with nothing to "
    "choose.",
    "Use it to see where compile time goes, to compare cache keys, or to report a bug: it holds "
    "timings, settings and stacks that no option prints together.",
    "Use it with several ranks. Each process writes its own file, so lines do not interleave.",
    "Use `TORCH_LOGS` to watch one thing as it happens, or for what a trace leaves out, such as "
    "fusion decisions and each line that is traced. Both can be set in one run.",
});

constexpr auto kUsageNotes = std::to_array<std::string_view>({
    "`name` shows a component from info up, `+name` down to debug, and `-name` only its errors. "
    "An artifact is on or off. A module's path works like a component.",
    "`set_logs` does nothing while `TORCH_LOGS` is set, and each call replaces the one before.",
    "Messages go to standard error. `TORCH_LOGS_OUT=FILE` writes them to a file too.",
    "A compile that comes from the cache skips the passes that print. "
    "`TORCHINDUCTOR_FORCE_DISABLE_CACHES=1` makes them run.",
});

}  // namespace

std::span<const Question> questions() { return kQuestions; }
std::span<const std::string_view> trace_advice() { return kTraceAdvice; }
std::span<const std::string_view> usage_notes() { return kUsageNotes; }

}  // namespace tlview::guide
