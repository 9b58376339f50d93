/** PyTorch's words, for a reader who has not met them. Keys are singular. */
export const GLOSSARY = {
  "graph break":
    "A place where Dynamo met code that it cannot put in a graph. It compiles what came before, " +
    "runs that code as ordinary Python, and starts a new graph after it.",
  guard:
    "A check, made on every call, that something the compiled code assumed still holds: a " +
    "tensor's size, say, or a flag's value. When one fails, PyTorch recompiles.",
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
  Dynamo: "The first stage of torch.compile. It follows Python bytecode and records a graph.",
  AOTAutograd:
    "The second stage. It lowers Dynamo's graph to ATen operators and derives the backward graph.",
  Inductor: "The last stage. It fuses operators and generates Triton or C++ kernels.",
} as const;

export type TermName = keyof typeof GLOSSARY;
