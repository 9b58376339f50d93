// The core's query API as the page sees it. The serialisers are in core/api.
// A `message` or `next_step` is plain text in which backticks enclose code.
import type { CommQueries } from "./comm.ts";
import type { DiagnosisQueries } from "./diagnosis.ts";
import type { ExportQueries } from "./export.ts";
import type { DiffQueries } from "./diff.ts";
import type { LinesQueries } from "./lines.ts";
import type { OpsQueries } from "./ops.ts";
import type { PiecesQueries } from "./pieces.ts";
import type { PrivacyQueries } from "./privacy.ts";
import type { ProvenanceQueries } from "./provenance.ts";
import type { RanksQueries } from "./ranks.ts";
import type { SearchQueries } from "./search.ts";

/** A line of source code: a stack frame, or the place a finding points to. */
export interface Frame {
  file: string;
  /** `file` without the part that only says where it was installed. */
  short_file: string;
  line: number | null;
  function: string | null;
  /** The source line, where the log quotes it. */
  code: string | null;
  origin: "user" | "library" | "torch";
  /** Only a C++ frame has one. `function` is its short form. */
  symbol?: string;
}

export type Outcome =
  "ok" | "break" | "empty" | "skipped" | "limit" | "failed" | "unfinished" | "no_metrics";

export interface CompileRef {
  /** Unique in the log, and what links and requests use. */
  key: string;
  /** As PyTorch prints it, without brackets: `0/1`. Null in formats that have none. */
  id: string | null;
  /** Such as `rank_1`; null when the log has one process. */
  process: string | null;
  function: string | null;
  /** `function` for people: `forward (resumed at line 9)`. */
  title: string;
  outcome: Outcome;
  /** Forward and backward together; null when the log has no timing. */
  seconds: number | null;
}

/** Where the evidence for something is: the name of a view and what to select in it. */
export interface Target {
  view: string;
  compile?: string;
  artifact?: string;
  item?: string;
}

export interface Finding {
  kind: string;
  severity: "error" | "warning" | "info";
  message: string;
  place: Frame | null;
  next_step: string;
  seconds: number | null;
  count: number;
  compile_ids: string[];
  target: Target;
}

export interface Problem {
  kind: string;
  file: string;
  /** Null for a problem with the file as a whole. */
  line: number | null;
  message: string;
}

export type Facet = "compiles" | "console" | "modules" | "ops" | "lazy";

/** An address that the program logged. It may be of any scheme. */
export interface LoggedLink {
  name: string;
  url: string;
}

export interface Summary {
  has: Facet[];
  /** The same for a log however it was packed or named. */
  fingerprint: string;
  /** `digest` names the one that was given in place of the file. */
  files: { name: string; bytes: number; lines: number; digest: string | null }[];
  processes: { label: string; rank: number | null; pid: number; compiles: number; has: Facet[] }[];
  torch_version: string | null;
  compile_ids: string[];
  /** One sentence on the whole log. */
  verdict: string;
  healthy: boolean;
  /** Worst first. */
  findings: Finding[];
  /** Null for what was not logged. */
  counts: {
    compiles: number;
    functions: number;
    graph_breaks: number | null;
    break_sites: number | null;
    recompiles: number | null;
    failures: number | null;
    artifacts: number;
    records: number;
  };
  compile_seconds: number | null;
  /** Some of its processes are known only through a digest. */
  has_digests: boolean;
  /** It has calls of operators, lazy graphs or C++ stack traces, whatever its format. */
  has_ops: boolean;
  has_export: boolean;
  has_pieces: boolean;
  /** Those of no compile. */
  links: LoggedLink[];
  /** The artifacts that hold the source of frames in files such as `<eval_with_key>.7`. */
  dumped_files: { file: string; process: string; artifact: string }[];
  /** What this log cannot tell, and the switch that would record it. */
  notes: string[];
  /** The views that this log cannot fill. `option` is null if only TORCH_TRACE would do. */
  not_logged: { view: string; message: string; option: string | null }[];
  /** The first thousand; `problem_count` counts them all. */
  problems: Problem[];
  problem_count: number;
}

/** A run of frames with no branch in it. `compiles` were started by its last frame. */
export interface StackNode {
  depth: number;
  frames: Frame[];
  /** Indexes into `Compiles.compiles`. */
  compiles: number[];
}

export interface Compiles {
  /** In log order. */
  compiles: (CompileRef & { place: Frame | null; links: LoggedLink[] })[];
  /** In pre-order. Compiles with no stack are in a last root that has no frames. */
  tree: StackNode[];
}

export interface Artifact {
  name: string;
  /** The name without directory, number and extension. */
  kind: string;
  compile_id: string | null;
  /** The compile's key. */
  compile: string | null;
  attempt: number | null;
  size: number;
  /** `Dynamo`, `AOTAutograd`, `Inductor` and so on. */
  stage: string;
  /** One line on what it holds; null for a kind that tlview does not know. */
  description: string | null;
  language: "python" | "cpp" | "json" | "guards" | "text";
  /** Whether it is a printed FX graph, which can be drawn. */
  is_graph: boolean;
  /** Where its record is in the log. */
  file: string;
  line: number;
  /** Only if it belongs to a piece of its compile's graph. */
  piece?: { id: string; title: string };
}

export interface TensorInput {
  source: string;
  dtype: string;
  device: string;
  size: string[];
  stride: string[];
  requires_grad: boolean;
  is_parameter: boolean;
}

export interface Attempt {
  number: number;
  /** `0/1_1`. */
  label: string;
  /** Why Dynamo threw this attempt away; empty for the one it kept. */
  restart_reasons: string[];
  /** In pipeline order. */
  artifacts: Artifact[];
}

export interface CompileDetail extends CompileRef {
  place: Frame | null;
  /** The outcome as a sentence. */
  message: string;
  /** Outermost first. */
  stack: Frame[];
  attempts: Attempt[];
  inputs: TensorInput[];
  /** The few metrics worth a glance, worded and formatted. */
  highlights: { label: string; value: string }[];
  /** One entry for each metrics record, with every field that is not null. */
  metrics: { kind: string; fields: { name: string; value: string }[] }[];
  /** The findings that involve this compile. */
  findings: Finding[];
  /** Every compile of the same function, this one included. */
  siblings: CompileRef[];
  links: LoggedLink[];
}

export interface BreakSite {
  /** Selects this entry in a link. */
  id: string;
  /** Null where the log has only a restart reason; `place` is then the function's start. */
  file: string | null;
  line: number | null;
  place: Frame | null;
  /** The line was worked out from the name of a resume function, not logged. */
  inferred: boolean;
  count: number;
  reason: string;
  compile_ids: string[];
  /** Tracing thrown away, plus compiling the frames that exist only because of the break. */
  seconds: number | null;
  explanation: string | null;
  hints: string[];
  context: string | null;
  /** Its entry on PyTorch's graph-break site, rebuilt by the core from the number alone. */
  url: string | null;
  /** Outermost first. */
  user_stack: Frame[];
  /** The innermost frame of the user's own, where the break is inside a library. */
  user_frame: Frame | null;
  occurrences: { compile: CompileRef; artifact: string | null }[];
  resumed: CompileRef[];
  /** Functions that run eagerly because Dynamo could not resume after the break. */
  skipped: CompileRef[];
}

/** For each query: its parameters, then its answer. */
export interface Queries
  extends
    DiffQueries,
    ExportQueries,
    PiecesQueries,
    OpsQueries,
    CommQueries,
    DiagnosisQueries,
    LinesQueries,
    PrivacyQueries,
    ProvenanceQueries,
    RanksQueries,
    SearchQueries {
  summary: [object, Summary];
  compiles: [object, Compiles];
  compile: [{ key: string }, CompileDetail];
  /** Costliest first. */
  breaks: [object, { breaks: BreakSite[]; notes: string[] }];
  compiler_stack: [{ id: string }, { stack: Frame[] }];
  /** In log order. */
  artifacts: [object, { artifacts: Artifact[] }];
  /** Takes tlparse's spelling too, and answers with tlview's. Reads the payload to check it. */
  artifact: [{ name: string }, Artifact & { checksum: "ok" | "wrong" | "none" }];
}

/** Any request can be narrowed to one process, by its label in `Summary.processes`. */
export type Request<Q extends keyof Queries> = { query: Q; process?: string } & Queries[Q][0];
export type Answer<Q extends keyof Queries> = Queries[Q][1];
