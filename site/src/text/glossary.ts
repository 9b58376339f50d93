/** PyTorch's words, for a reader who has not met them. Keys are singular. */
export const GLOSSARY = {
  "graph break":
    "A place where Dynamo met code that it cannot put in a graph. It compiles what came before, " +
    "runs that code as ordinary Python, and starts a new graph after it.",
  guard:
    "A check, made on every call, that something the compiled code assumed still holds: a " +
    "tensor's size, say, or a flag's value. When one fails, PyTorch recompiles.",
  // Before `recompile`, because the first term that fits a phrase is the one explained.
  "recompile limit":
    "How many versions of one function PyTorch will compile, 8 by default. After that, calls " +
    "that fit none of them run as ordinary Python.",
  recompile:
    "Compiling a function again because the guards of each earlier version rejected the call.",
  "compile id":
    "[2/1] is the function that PyTorch numbered 2, in its compile number 1; both count from 0. " +
    "A suffix, as in [2/1_1], numbers the attempt.",
  attempt:
    "One pass of Dynamo over a function. On meeting a graph break it throws the pass away and " +
    "starts another that stops just before the break.",
  "resume function":
    "The rest of a function after a graph break, which Dynamo makes into a new function and " +
    "compiles separately.",
  artifact:
    "A text that the compiler wrote into the log: a graph, generated code, guards, a reason.",
  eagerly: "As ordinary PyTorch, one operation at a time, with no help from the compiler.",
  symbol:
    "A name, such as s0, for a size that may differ from call to call, so that one compile " +
    "serves them all. Those that start with u stand for values read from a tensor.",
  specialised:
    "Fixed at the value it had while compiling, because the code needed a plain number. Any " +
    "other value then recompiles.",
  "data-dependent":
    "Decided by the numbers inside a tensor, which the compiler does not have while it traces.",
  "cache key":
    "A hash of all that could change the compiled code: the graph, its inputs, the settings and " +
    "the versions. Stored code is reused only if the whole key is the same.",
  bypass:
    "A compile that a cache would neither look up nor store, so that it is paid on every run.",
  "own time": "The time spent in a step itself, leaving out the timed steps inside it.",
  "CUDA graph":
    "A recording of GPU launches that is replayed as one, to save the cost of making each.",
  collective:
    "An exchange of tensors that every rank of a group takes part in, such as an all-reduce or an all-gather.",
  placement:
    "How a tensor lies along one dimension of a mesh: split (Shard), copied (Replicate), or as " +
    "terms that are still to be summed (Partial).",
  mesh: "The devices of a job arranged as a grid, with a dimension for each kind of parallelism.",
  DTensor:
    "A tensor spread over a mesh. When an operation needs other placements than it has, it " +
    "redistributes itself, which runs collectives.",
  FSDP:
    "Fully sharded data parallel. Each rank keeps a piece of every parameter, and gathers the " +
    "whole just before it is used.",
  "activation checkpointing":
    "Saving memory by running part of the forward pass again during the backward one, with its collectives. These are counted in the backward pass too.",
  "noise level":
    "How much a CommDebugMode dump holds: 0 counts collectives, 1 adds DTensor operations, 2 adds " +
    "plain ones, and 3 adds trivial ones such as views.",
  "lazy tensor":
    "A tensor whose operations are only noted down. They are compiled and run as one graph when " +
    "the step ends, or sooner if a value is needed.",
  XLA: "The compiler behind PyTorch/XLA, which runs lazy tensors on TPUs and other devices.",
  "CPU fallback":
    "An operator that the device lacks. The graph so far is run, its tensors are copied to the " +
    "CPU for that one call, and a new graph begins.",
  plumbing:
    "Frames that only pass a call along, such as those of PyTorch's dispatcher and of the " +
    "Python interpreter.",
  "folded stack":
    "A line of text with a stack's frames and its count, as flamegraph.pl and speedscope read it.",
  Dynamo: "The first stage of torch.compile. It follows Python bytecode and records a graph.",
  AOTAutograd:
    "The second stage. It lowers Dynamo's graph to ATen operators and derives the backward graph.",
  Inductor: "The last stage. It fuses operators and generates Triton or C++ kernels.",
} as const;

export type TermName = keyof typeof GLOSSARY;
