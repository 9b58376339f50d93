// The answers about op traces, and about the logs of XLA and Lazy Tensor Core.
import type { Frame } from "./api.ts";

/** By where they were written. `unknown` calls have no C++ frames to tell by. */
export interface CallCounts {
  python: number;
  cpp: number;
  unknown: number;
}

export interface CallingLine extends CallCounts {
  id: string;
  place: Frame | null;
  count: number;
  /** The C++ functions responsible. */
  callers: { function: string; symbol: string; count: number }[];
}

export interface Op extends CallCounts {
  name: string;
  count: number;
  /** What `count` counts: recorded calls, a counter of the metrics, or nodes of graphs. */
  source: "calls" | "counter" | "graphs";
  is_fallback: boolean;
  line_count: number;
  /** The page that was asked for. Left out of a `brief` answer. */
  lines?: CallingLine[];
}

export interface Commonest {
  distinct: number;
  values: { value: string; count: number }[];
}

export interface MergedStack {
  count: number;
  language: keyof CallCounts;
  caller: string | null;
  is_backward: boolean;
  /** The message that it was printed with. */
  error: string | null;
  line: number;
  shapes: Commonest;
  devices: Commonest;
  threads: Commonest;
  /** Outermost first, Python above C++. */
  stack: (Frame & {
    is_folded: boolean;
    is_caller: boolean;
  })[];
}

/** Those above the root span the whole width. */
export interface FlameBar {
  id: number;
  label: string;
  depth: number;
  start: number;
  count: number;
  /** Into `frames`. Null for an operator, and for the bar of all calls. */
  frame: number | null;
}

export interface ForcingLine {
  place: Frame | null;
  cause: string | null;
  is_cause_inferred: boolean;
  reads_value: boolean;
  compiles: number;
  executions: number;
  /** Different ones. */
  graphs: number;
}

interface Change {
  was: string;
  now: string;
}

export interface GraphRun {
  index: number;
  /** Into `lines`. */
  forced_by: number;
  place: Frame | null;
  cause: string | null;
  is_compile: boolean;
  is_execution: boolean;
  is_unexpected: boolean;
  repeat_of: number | null;
  /** The run of the last other graph from its line, which `difference` compares it with. */
  previous: number | null;
  difference: {
    message: string;
    shapes: Change[];
    ops: { op: string; added: number }[];
    attributes: Change | null;
  } | null;
  name: string | null;
  hash: string | null;
  inputs: number | null;
  outputs: number | null;
  nodes: number | null;
  sizes: { name: string; value: string }[];
  stack: Frame[];
  artifact: string | null;
  file: string;
  line: number;
}

/** Its values are totals since the program began, one for each report. */
export interface Metric {
  name: string;
  unit: "count" | "bytes" | "seconds";
  value: number | null;
  /** Null for a counter. */
  samples: number | null;
  percentiles: string | null;
  values: (number | null)[];
  sample_counts: (number | null)[];
  /** The growth of those two since the report before, divided by the steps between. */
  values_per_step: (number | null)[];
  samples_per_step: (number | null)[];
}

interface Page {
  from?: number;
  limit?: number;
}

interface FlameOptions {
  op?: string;
  bottom_up?: boolean;
  all_frames?: boolean;
}

export type OpsContentRequest = { query: "folded_stacks"; process?: string } & FlameOptions;

export interface OpsQueries {
  ops: [
    Page & {
      op?: string;
      brief?: boolean;
    },
    {
      verdict: string;
      ops: Op[];
      notes: string[];
    },
  ];
  /** `line` is a line's `id`, and `caller` a C++ function or "python". */
  op_stacks: [
    Page & {
      op?: string;
      line?: string;
      caller?: string;
    },
    {
      total: number;
      stacks: MergedStack[];
    },
  ];
  op_flame: [
    FlameOptions & { root?: number },
    {
      root: number;
      bars: FlameBar[];
      frames: Frame[];
    },
  ];
  graphs: [
    Page & {
      forced_by?: number;
      compiles_only?: boolean;
    },
    {
      lines: ForcingLine[];
      total: number;
      runs: GraphRun[];
    },
  ];
  metrics: [
    { points?: number },
    {
      reports: { number: number; step: number | null; line: number }[];
      metrics: Metric[];
      remarks: string[];
    },
  ];
}
