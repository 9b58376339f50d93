// The queries that explain a log: recompiles, guards, failures, time, cache, shapes, source, set-up.
import type { CompileRef, Frame, Target } from "./api.ts";
import type { LinesContentRequest } from "./lines.ts";
import type { OpsContentRequest } from "./ops.ts";
import type { FileTextRequest } from "./search.ts";

/** One thing that changed, however many earlier compiles it ruled out. */
export interface Cause {
  /** Null for a change of global state, and where the log cannot tell. */
  source: string | null;
  /** `size`, `dtype`, `constant`, `grad_mode` and so on; `raw` if tlview does not understand it. */
  kind: string;
  was: string | null;
  now: string | null;
  dimension: number | null;
  /** What a `___stack0` in `source` stands for, where the log shows it. */
  expression: string | null;
  /** The change in plain words, without a full stop. */
  message: string;
  remedy: string;
  /** The cause that best explains the recompile. At most one is. */
  primary: boolean;
  /** Found by comparing guards, because the log gives no reason. */
  inferred: boolean;
  /** The line that made Dynamo add the guard. */
  place: Frame | null;
  /** PyTorch's own text. */
  guard: string;
  /** The earlier compiles that failed on it. */
  earlier_ids: string[];
}

export interface Recompile {
  compile_id: string;
  function: string | null;
  causes: Cause[];
  compile: CompileRef;
  call_site: Frame | null;
  /** Holds PyTorch's reasons. */
  artifact: string | null;
}

/** Recompiles that one remedy would stop. */
export interface CauseGroup {
  id: string;
  kind: string;
  message: string;
  remedy: string;
  place: Frame | null;
  seconds: number | null;
  /** Indexes into `Recompiles.recompiles`. */
  recompiles: number[];
}

export interface FunctionHistory {
  id: string;
  title: string;
  place: Frame | null;
  process: string | null;
  hit_limit: boolean;
  /** Spent on its recompiles. */
  seconds: number | null;
  /** Every compile in order; `recompile` indexes `Recompiles.recompiles`. */
  history: { compile: CompileRef; recompile: number | null }[];
}

export interface Recompiles {
  /** In log order. */
  recompiles: Recompile[];
  count: number;
  /** Both costliest first. */
  causes: CauseGroup[];
  functions: FunctionHistory[];
  /** Of PyTorch's reasons, one for each earlier compile. */
  reasons: { total: number; understood: number };
  notes: string[];
}

/** A line of the guard tree. One with no `kind` is a value that the deeper ones check. */
export interface GuardNode {
  depth: number;
  kind: string | null;
  text: string;
  place: Frame | null;
  /** In the artifact. */
  line: number;
  /** The checks at or below this node. */
  checks: number;
}

export interface Guards {
  compile: CompileRef;
  /** Null, with no nodes, if the compile has no guards in the log. */
  artifact: string | null;
  latency_seconds: number | null;
  checks: number;
  /** In pre-order. */
  nodes: GuardNode[];
}

/** A compile that did not produce code that runs; its `compile.outcome` says in which way. */
export interface Incident {
  id: string;
  compile: CompileRef;
  /** One sentence. */
  summary: string;
  next_step: string;
  type: string | null;
  /** The exception's whole text. */
  message: string | null;
  place: Frame | null;
  /** For one that never finished: the steps it was in, outermost first. */
  phases: string[];
  user_stack: Frame[];
  compiler_stack: Frame[];
  /** The artifacts with the traceback, and with a script that reproduces the failure. */
  artifact: string | null;
  repro: string | null;
  /** The graph break or the recompiles behind it. */
  related: Target | null;
}

export interface Failures {
  failures: { compile_id: string; type: string; message: string }[];
  unfinished: string[];
  /** Worst first. */
  incidents: Incident[];
}

export interface TimeShare {
  seconds: number;
  forward_seconds: number;
  backward_seconds: number;
}

/** Each list is costliest first, and counts a second once. */
export interface Time extends TimeShare {
  /** These two add up to `seconds`. */
  functions: (TimeShare & { title: string; place: Frame | null; compiles: CompileRef[] })[];
  phases: (TimeShare & { name: string; description: string })[];
  /** Each timed step's own time, without the steps inside it. */
  passes: (TimeShare & { name: string; phase: string; count: number })[];
  /** How many spans the flame chart has; 0 if the log has no timing events. */
  spans: number;
  notes: string[];
}

/** A bar of the flame chart. Times are seconds since the process's first span. */
export interface Bar {
  depth: number;
  start: number;
  end: number;
  name: string;
  phase: string;
  /** The compile's key. */
  compile: string | null;
  /** The function, on the outermost bar of a compile. */
  title: string | null;
  /** More than 1 where spans narrower than a pixel were merged. */
  count: number;
  unfinished: boolean;
}

export interface Timeline {
  /** The first of the selected processes that has spans. */
  process: string;
  /** Of the whole timeline. */
  seconds: number;
  depth: number;
  /** Every phase's name, in a fixed order to take colours from. */
  phases: string[];
  /** The window that `bars` covers. */
  start: number;
  end: number;
  bars: Bar[];
}

export interface CacheCounts {
  hit: number;
  miss: number;
  bypass: number;
}

export interface CacheMiss {
  compile_id: string | null;
  differences: { name: string; was: string | null; now: string | null; component: string }[];
  compile: CompileRef | null;
  cache: string;
  backward: boolean;
  /** Why it missed, as a sentence. */
  message: string;
  /** The closest lookup: in the other log if `against` was set, and otherwise in this one. */
  compared_with: CompileRef | null;
  seconds: number | null;
  artifact: string;
}

export interface Cache {
  fx_graph: CacheCounts;
  aot_autograd: CacheCounts;
  caches: (CacheCounts & { name: string; title: string; seconds_saved: number | null })[];
  /** Of the FX graph cache; then of the others, where the FX graph cache does not explain them. */
  misses: CacheMiss[];
  other_misses: CacheMiss[];
  bypasses: { cache: string; reason: string; compiles: CompileRef[]; artifact: string }[];
  notes: string[];
}

export interface ShapeGuard {
  expression: string;
  /** With each symbol replaced by its source. */
  readable: string;
  place: Frame | null;
}

export interface ShapeSymbol {
  symbol: string;
  /** Null for a value that is known only at run time. */
  source: string | null;
  /** The value it had while compiling. */
  example: string | null;
  /** After its guards, such as `2 to 16`. */
  range: string;
  place: Frame | null;
  guards: ShapeGuard[];
  specialised: { value: string; place: Frame | null } | null;
}

export interface Shapes {
  /** Only those with symbols. `compile` is null for an export. */
  compiles: { compile: CompileRef | null; symbols: ShapeSymbol[] }[];
  specializations: {
    compile_id: string | null;
    symbol: string;
    source: string | null;
    value: string;
    file: string | null;
    line: number | null;
  }[];
  data_dependent: {
    compile: CompileRef | null;
    expression: string;
    /** What a draft export assumed; null where it was an error. */
    assumed: string | null;
    place: Frame | null;
    next_step: string;
  }[];
  notes: string[];
}

export interface SourceFile {
  file: string;
  short_file: string;
  origin: Frame["origin"];
  quoted_lines: number;
  annotations: number;
}

export interface Annotation {
  kind: "compile" | "graph_break" | "recompile" | "specialization" | "failure";
  message: string;
  seconds: number | null;
  target: Target;
}

export interface Source extends SourceFile {
  /** With the real text every line; otherwise those the log quotes or annotates. */
  lines: { line: number; code: string | null; quoted: boolean; annotations: Annotation[] }[];
  /** Quoted lines that differ from the real text: the file has changed, or is another one. */
  mismatches: number[];
}

export interface Setting {
  name: string;
  value: string;
  /** Known to differ from PyTorch's default. */
  overridden: boolean;
  /** Other values it had during the run, with the first compile that saw each. */
  changes: { value: string; compile: CompileRef }[];
}

export interface Environment {
  versions: { name: string; value: string }[];
  configs: { name: string; settings: Setting[] }[];
  variables: { name: string; value: string }[];
  cudagraph_skips: { reason: string; compiles: CompileRef[] }[];
  notes: string[];
}

export interface DiagnosisQueries {
  /** `only` makes the list of those indexes, with null for one that is no index. */
  recompiles: [{ only?: (number | null)[] }, Recompiles];
  guard_counts: [
    object,
    { compiles: { compile: CompileRef; checks: number | null; latency_seconds: number | null }[] },
  ];
  /** `filter` keeps the checks that contain it, in any case, and the nodes above them. */
  guards: [{ compile: string; filter?: string }, Guards];
  failures: [object, Failures];
  time: [object, Time];
  /**
   * The bars of a window `width` pixels wide: by default everything, or else `compile`. Unless
   * `keep_idle` is set, the time between compiles is left out.
   */
  timeline: [
    { width: number; start?: number; end?: number; compile?: string; keep_idle?: boolean },
    Timeline,
  ];
  /** `against` compares with the second log that the core has read. */
  cache: [{ against?: boolean }, Cache];
  shapes: [object, Shapes];
  /** The user's own first. */
  source_files: [object, { files: SourceFile[] }];
  /** `text` is the real file, if the user has supplied it. */
  source: [{ file: string; text?: string }, Source];
  environment: [object, Environment];
}

/** Answers that are files: a report for a bug, and the timeline as Perfetto reads it. */
export type ContentRequest =
  | { query: "markdown" | "trace_events" | "comm_csv"; process?: string }
  | FileTextRequest
  | LinesContentRequest
  | OpsContentRequest;
