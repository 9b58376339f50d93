// What each option is for. options.cpp joins this with the registry and the samples.

#include <array>

#include "guide/options.h"

namespace tlview::guide {
namespace {

constexpr std::string_view kNeedsGpu = "It needs a GPU.";
constexpr std::string_view kSilent = "Nothing in 2.14 writes to it.";

constexpr auto kBreaks = std::to_array<Description>({
    {"graph_breaks", "Each place where tracing had to stop, with the reason.",
     "Compiled code is no faster, or `fullgraph=True` fails. Every break splits the graph and "
     "returns to Python."},
    {"recompiles", "The guard that failed, each time a function is compiled again.",
     "Steps after the first are slow, or you hit the recompile limit."},
    {"recompiles_verbose", "Every guard that fails at a recompile, not only the first.",
     "You fixed the cause that `recompiles` gave and it still recompiles."},
    {"guards", "The conditions under which each compiled function is reused.",
     "You want to know what would cause a recompile, or why calls have a high fixed cost."},
    {"verbose_guards",
     "Guards with the stacks that led to them. In 2.14, only those on inputs that share memory.",
     "A guard comes with no line of yours, on an older release. On 2.14, use `guards`."},
    {"perf_hints", "Inductor's remarks on what it could not make fast.",
     "The graph is whole but slow. It names operators that fall back to eager kernels."},
});

constexpr auto kTracing = std::to_array<Description>({
    {"dynamo", "Dynamo, which turns Python into graphs. Includes `dynamic`.",
     "Tracing fails or skips a function and nothing narrower says why. At debug level it is very "
     "long."},
    {"trace_source", "Each line of Python as it is traced.",
     "Tracing hangs or crashes and you need the line, or you wonder which branch it took."},
    {"trace_call", "The expression behind each node of the graph.",
     "One line holds several operations and you need to tell them apart. It needs Python 3.11."},
    {"trace_bytecode", "Each instruction as it is traced, with Dynamo's stack.",
     "You are chasing a bug in Dynamo itself, and the line is not precise enough."},
    {"bytecode", "A function's bytecode before and after Dynamo rewrote it.",
     "You want to see what runs around the graph, such as the call to a resume function."},
    {"side_effects", "Changes to Python objects that are replayed after the graph runs.",
     "A list, attribute or global ends up different from eager mode."},
    {"fake_tensor", "The stand-in tensors that carry shapes and no data while tracing.",
     "An operator fails, or gives the wrong shape or stride, only when compiled."},
    {"not_implemented", "Each time a tensor subclass or mode declines an operator.",
     "A subclass fails with a dispatch error and you need to see who was asked."},
    {"hierarchical_compile", "Whether a `nested_compile_region` was traced anew or reused.",
     "You marked a repeated block and compiling took no less time."},
    {"graph_region_expansion", "The search for identical stretches of a graph.",
     "`use_graph_deduplication` is on and misses a repeat."},
    {"export", "`torch.export`. Includes `dynamo` and `dynamic`.",
     "Export fails, or rejects the dynamic shapes that you declared."},
    {"onnx", "The exporter to ONNX.",
     "`torch.onnx.export` fails or translates an operator wrongly.",
     "The exporter needs the `onnxscript` package, which PyTorch does not come with."},
});

constexpr auto kShapes = std::to_array<Description>({
    {"dynamic", "Symbolic sizes: where each is made, and what restricts it.",
     "A size that should vary became a constant, or a data-dependent size raises an error."},
    {"sym_node", "Each step of arithmetic on symbolic sizes.",
     "A size has become an expression that you cannot account for."},
    {"trace_shape_events", "Each call into the shape environment, and its result.",
     "You are debugging the shape machinery itself."},
});

constexpr auto kGraphs = std::to_array<Description>({
    {"graph_code", "The graph that Dynamo captured, as Python.",
     "You want to see what was captured and what was left out. Read this graph first."},
    {"graph_code_verbose",
     "The graph around the passes that add runtime asserts and turn scalars into tensors.",
     "An assert or a scalar conversion appears that your code does not have."},
    {"aot", "AOTAutograd, which derives the backward graph and removes mutation.",
     "A compile works with `backend=\"eager\"` and fails with `backend=\"aot_eager\"`."},
    {"aot_graphs", "The forward and backward graphs, in ATen operators.",
     "You want to see how operators were decomposed, or what is saved for the backward pass."},
    {"aot_joint_graph", "Forward and backward as one graph, before it is cut in two.",
     "You want to compare with `aot_graphs` to see what is saved and what is recomputed."},
    {"aot_graphs_effects",
     "Graphs before and after the tokens that order side effects are moved inside.",
     "An operator with a side effect, such as a print, is lost or runs out of order."},
    {"pre_grad_graphs", "The graph as it reaches Inductor's first passes, ahead of autograd.",
     "You are writing a pre-grad pass and need its input."},
    {"post_grad_graphs", "The graph after Inductor's rewrites, which is what gets lowered.",
     "You want to know whether a pattern, such as attention, was matched."},
    {"annotation", "How nodes get their annotations and sequence numbers.",
     "An annotation does not reach the backward nodes that it should."},
});

constexpr auto kCode = std::to_array<Description>({
    {"inductor", "Inductor, the default backend, which turns graphs into kernels.",
     "A compile works with `backend=\"aot_eager\"` and fails with the default."},
    {"output_code", "The module written for each graph: its kernels and the code that calls them.",
     "You want to count kernels, see what was fused, or run the code on its own."},
    {"kernel_code", "The source of each kernel as it is handed to its compiler.",
     "Triton or the C++ compiler rejects a kernel, or you want kernels without the wrapper."},
    {"fusion", "Each round of fusion: the candidates, and why a pair was refused.",
     "Two operations that should share a kernel do not."},
    {"ir_pre_fusion", "Inductor's loops, with what each reads and writes, before fusion.",
     "You need to know what `op0` or `buf1` stands for in another log."},
    {"ir_post_fusion", "The same loops after fusion, grouped as they will be emitted.",
     "You want to compare with `ir_pre_fusion` to see what was merged."},
    {"schedule", "The order of the nodes within a kernel, as its code is generated.",
     "You are changing Inductor's scheduler or its code generation.",
     "Only the code generators for GPUs write to it."},
    {"compute_dependencies", "Which operations use each buffer.",
     "An operation is dropped as dead, or ordered wrongly around a mutation."},
    {"loop_ordering", "Attempts to reorder loops so that two nodes can fuse.",
     "A transpose or a permute seems to block a fusion."},
    {"loop_tiling", "The analysis of memory access that picks a kernel's tiles.",
     "A Triton kernel reads memory in a slow order.", kNeedsGpu},
    {"inductor_metrics", "The bytes that a graph moves, and an estimate of each node's time.",
     "You want to judge a change without running a benchmark."},
    {"auto_chunker", "The pass that computes a large intermediate in pieces to save memory.",
     "You turned `auto_chunker.enable` on and peak memory did not fall."},
    {"partitioned_scatter", "Whether each accumulating scatter was split to ease contention.",
     "`partitioned_scatter_enabled` is on and an `index_put` is still slow."},
    {"flex_gemm", "The lowering of FlexGEMM operations to CuTeDSL kernels.",
     "A FlexGEMM fails to compile, or gets a kernel that you did not expect.", kNeedsGpu},
    {"native_dsl", "The built-in operators that are written in kernel languages such as CuTeDSL.",
     "You expect one of them to be used and it is not.", kNeedsGpu},
    {"native_dsl_compile", "Each compile and cache hit of those operators' kernels.",
     "An eager operator stalls on some calls. It prints at every call, so keep the run short.",
     kNeedsGpu},
});

constexpr auto kCaches = std::to_array<Description>({
    {"cache", "The remote caches, with their hit counts at exit.",
     "You share a remote cache. For a local miss, use `+torch._inductor.codecache`."},
    {"caching", "The files in which Inductor memoises results of its own.",
     "Those files do not load or save. This is not the cache of compiled graphs.",
     "It prints only when a memoiser's file is read or written, which a default run does not do."},
    {"async_compile", "The pool of processes that compile kernels.",
     "Start-up or exit hangs, or a compile worker dies."},
    {"autotuning", "The processes and candidate kernels used in autotuning.",
     "`max-autotune` is slow, hangs or crashes.",
     "A CPU run with `max-autotune` and no tuning subprocess printed nothing."},
    {"autotuning_inputs", "The shapes, types and strides that each Triton kernel is tuned on.",
     "A tuned kernel is slow on your real inputs.", kNeedsGpu},
    {"benchmarking", "Warnings from the timer that compares kernels.",
     "Autotuning's timings look wrong.", "Only its GPU timers print."},
});

constexpr auto kCudaGraphs = std::to_array<Description>({
    {"cudagraphs", "The recording of CUDA graphs, and the reason when one is skipped.",
     "`mode=\"reduce-overhead\"` gains nothing, or records again and again.", kNeedsGpu},
    {"cudagraph_static_inputs", "Which inputs are taken to stay at one address.",
     "CUDA graphs copy a parameter on every call, or record again when one moves."},
});

constexpr auto kAutograd = std::to_array<Description>({
    {"autograd", "The eager backward pass. At debug level, each node as it runs.",
     "A backward pass fails or hangs and you need the node."},
    {"compiled_autograd", "The graph that compiled autograd captures from a backward pass.",
     "Compiled autograd is on and you want to see what it took in, hooks included."},
    {"compiled_autograd_verbose",
     "The same, with each node's origin and the reason for each cache miss.",
     "Compiled autograd keeps recompiling. It slows the run."},
});

constexpr auto kDistributed = std::to_array<Description>({
    {"distributed", "All of `torch.distributed`. Includes `ddp`.",
     "A job of several ranks misbehaves and you cannot yet say in which layer."},
    {"c10d", "The Python side of process groups and their rendezvous.",
     "`init_process_group` hangs or picks the wrong backend."},
    {"ddp", "`DistributedDataParallel`, and how Dynamo splits graphs for it.",
     "You want the number and sizes of the gradient buckets."},
    {"ddp_graphs", "The pieces into which a graph is split, one for each DDP bucket.",
     "A model compiles alone and fails under DDP."},
    {"fsdp", "Fully sharded data parallel. At debug level, each hook as it runs.",
     "Ranks hang or run out of memory and you need the order of the hooks."},
    {"dtensor", "DTensor, and how it chooses and changes placements.",
     "An operator communicates when you did not expect it to."},
    {"pp", "Pipeline parallelism. At debug level, each microbatch at each stage.",
     "A schedule stalls, or stages disagree about shapes."},
    {"overlap", "How Inductor reorders collectives to run beside computation.",
     "Reordering is on and a profile still shows ranks waiting.", "It needs collectives on GPUs."},
    {"node_runtime_estimation", "The timings of nodes that the overlap passes plan with.",
     "The planned overlap does not match a profile.", "It needs collectives on GPUs."},
});

constexpr auto kEverything = std::to_array<Description>({
    {"all", "Every logger of PyTorch. It leaves out the artifacts that must be named.",
     "You have no idea where to look. `TORCH_TRACE` is nearly always the better choice."},
    {"torch", "Another name for `all`.",
     "`-torch` quiets PyTorch's warnings, and a later `+name` brings one part back."},
});

constexpr auto kRetired = std::to_array<Description>({
    {"graph", "Once the captured graph as a table. Still accepted, and silent since 2.4.",
     "Use `graph_code` instead.", kSilent},
    {"graph_sizes",
     "Once the size of each tensor in the graph. Still accepted, and silent since 2.4.",
     "Use `graph_code`, which gives each size beside its node.", kSilent},
    {"onnx_diagnostics",
     "Once the ONNX exporter's diagnostics. Still accepted, and silent since 2.8.",
     "Use `+onnx` instead.", kSilent},
    {"overlap_scheduling", "Reserved for the pass that schedules collectives early.",
     "Use `+torch._inductor.fx_passes.overlap_scheduling` instead.", kSilent},
    {"incremental", "Reserved for tuning kernels a little at a time while the program runs.",
     "Only with a build that supplies that tuner.", kSilent},
    {"custom_format_test_artifact", "A fixture for PyTorch's tests of its own logging.", "Never.",
     "Only those tests write to it."},
    {"dist_c10d", "The former name of `c10d`.", "Only with PyTorch 2.3.", "2.14 refuses it."},
    {"dist_ddp", "The former name of `ddp`.", "Only with PyTorch 2.3.", "2.14 refuses it."},
    {"dist_fsdp", "The former name of `fsdp`.", "Only with PyTorch 2.3.", "2.14 refuses it."},
});

constexpr auto kTopics = std::to_array<Topic>({
    {"Graph breaks and recompiles", kBreaks},
    {"Tracing", kTracing},
    {"Dynamic shapes", kShapes},
    {"Graphs", kGraphs},
    {"Generated code", kCode},
    {"Caches and tuning", kCaches},
    {"CUDA graphs", kCudaGraphs},
    {"Autograd", kAutograd},
    {"Distributed", kDistributed},
    {"Everything", kEverything},
    {"Silent or removed", kRetired},
});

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

std::span<const Topic> topics() { return kTopics; }

std::span<const Question> questions() { return kQuestions; }
std::span<const std::string_view> trace_advice() { return kTraceAdvice; }
std::span<const std::string_view> usage_notes() { return kUsageNotes; }

}  // namespace tlview::guide
