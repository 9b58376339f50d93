// Generated from `tlview schema` by `npm run generate`. Do not edit.

/** Says what is wrong. The findings are what is paged. */
export interface SummaryRequest {
  /** Reads every payload, to check its checksum. */
  verify?: boolean;
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
  /** A consequence has its own remedies after that of its root. */
  own_remedies?: boolean;
}

/** Some of a log's processes. By default it is all. */
export interface Selection {
  /** By its label in the summary. */
  process?: string;
  rank?: number;
}

/** What a request about a log is asked of. */
export interface Scope {
  /** By its label in the summary. */
  process?: string;
  rank?: number;
  /** Takes the earlier side of a comparison from the second log. */
  against?: boolean;
  /** Narrows the earlier side, in whichever log. */
  base?: Selection;
  /** Exchanges the sides. */
  swap?: boolean;
}

/** What the note at the end of a redacted copy says. */
export interface RedactedCopy {
  /** The lowest among its files. */
  level: "identity" | "source" | "structure";
  /** The fingerprint of the log that it was made from. */
  original: string;
  /** False if a file with no such note was opened with it. */
  is_whole: boolean;
  message: string;
}

export interface LogFile {
  name: string;
  bytes: number;
  lines: number;
  /** Names the one that was given in place of the file. */
  digest: string | null;
  /** `lines` numbers these among themselves, if there are any. */
  is_console: boolean;
}

export interface LogProcess {
  label: string;
  rank: number | null;
  pid: number;
  compiles: number;
  has: ("compiles" | "console" | "modules" | "ops" | "lazy" | "profile")[];
}

/** A line of source code: a frame of a stack, or the place that a finding points to. */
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

/** One thing to do about a finding. */
export interface Remedy {
  text: string;
  /** Python, with the names from the user's program. */
  code: string | null;
  effect: "safe" | "changes_behaviour" | "experimental";
  /** `line`: the code replaces the line at `user_place`. `start`: it goes after the program's imports. `by_hand`: the text says where. For the others it says so too, and `tlview fix` can do it. */
  placement: "by_hand" | "line" | "start" | "deleted" | "check" | "branch" | "deferred" | "own_function" | "function" | "outside" | "loop_body" | "option" | "model" | "wrapped" | "value";
  /** The edit as lines that begin with `-` or `+`, where the log has enough of the source. It has not been tried on the program. */
  diff?: string;
}

/** Where the evidence is: a view of the page, and what to select in it. */
export interface Target {
  view: string;
  item?: string;
  compile?: string;
  artifact?: string;
}

/** One thing that is wrong. In its sentences, backticks enclose code. */
export interface Finding {
  /** Unique among a summary's findings. */
  id: string;
  kind: string;
  /** `tlview explain` takes it. */
  rule: string;
  /** What needs no action is `info`. */
  severity: "error" | "warning" | "info";
  /** The `id` of its root cause. Null for a root. */
  caused_by: string | null;
  message: string;
  /** Where it happened, in whoever's code. */
  place: Frame | null;
  /** The nearest line that the user can edit. */
  user_place: Frame | null;
  /** The text of the first remedy. */
  next_step: string;
  /** Best first. A consequence has that of its root. */
  remedies: Remedy[];
  /** Of compiling. */
  seconds: number | null;
  /** Spent on it in each step, with its consequences. Only a profile tells it. */
  step_seconds: number | null;
  count: number;
  compile_ids: string[];
  target: Target;
}

/** What came of a function that the user compiled, with all it calls. */
export interface CompiledFunction {
  name: string;
  /** The key of its first. */
  compile: string;
  /** Recompiles add none. */
  graphs: number;
  operations: number;
  /** The frames that Dynamo skipped or gave up. */
  eager: string[];
  message: string;
}

/** Each is null for what was not logged. */
export interface Counts {
  compiles: number;
  functions: number;
  graph_breaks: number | null;
  break_sites: number | null;
  recompiles: number | null;
  failures: number | null;
  /** Printed, and no failed compile's. */
  errors: number;
  artifacts: number;
  records: number;
}

/** A question that the log was not recording, so that an empty list says nothing. */
export interface Gap {
  view: string;
  message: string;
  /** Of TORCH_LOGS. Null where only TORCH_TRACE would do. */
  option: string | null;
}

/** An address that the program put in its log. */
export interface LoggedLink {
  name: string;
  /** It may be of any scheme, or no address at all. */
  url: string;
}

/** The artifact with the source of a file such as `<eval_with_key>.7`. */
export interface DumpedFile {
  file: string;
  process: string;
  artifact: string;
}

/** Something that is wrong with the log itself. */
export interface Problem {
  kind: string;
  file: string;
  /** Null for a problem with the file as a whole. */
  line: number | null;
  message: string;
}

/** Which part of its main list an answer has. */
export interface Page {
  from: number;
  /** The length of the whole list. */
  total: number;
  /** The `from` of the next page. Null on the last. */
  next: number | null;
}

export interface Summary {
  /** That of the leading process. */
  format: "torch_trace" | "torch_logs" | "comm_debug" | "op_trace" | "xla" | "profile";
  /** What kinds of thing the log holds. */
  has: ("compiles" | "console" | "modules" | "ops" | "lazy" | "profile")[];
  /** The same for a log however it was packed or named. */
  fingerprint: string;
  /** Only for a copy that tlview redacted. */
  redacted?: RedactedCopy;
  files: LogFile[];
  processes: LogProcess[];
  torch_version: string | null;
  /** One sentence on the whole log. */
  verdict: string;
  healthy: boolean;
  /** Worst first, with the consequences among them. */
  findings: Finding[];
  /** The first 50. Console output has none. */
  compiled: CompiledFunction[];
  counts: Counts;
  compile_seconds: number | null;
  compile_ids: string[];
  /** Some of its processes are known only through a digest. */
  has_digests: boolean;
  /** It has calls of operators, lazy graphs or C++ stack traces. */
  has_ops: boolean;
  has_export: boolean;
  has_pieces: boolean;
  /** Those of the page for which there is no record. */
  empty_views: string[];
  not_logged: Gap[];
  /** What this log cannot tell, and the switch that would record it. */
  notes: string[];
  /** Those of no compile. */
  links: LoggedLink[];
  dumped_files: DumpedFile[];
  /** The first thousand. */
  problems: Problem[];
  problem_count: number;
  page?: Page;
  schema?: 1;
}

/** Lists the damage to the log. */
export interface ProblemsRequest {
  /** Reads every payload, to check its checksum. */
  verify?: boolean;
}

export interface Problems {
  /** The first thousand. */
  problems: Problem[];
  problem_count: number;
  schema?: 1;
}

/** Tells what was read, without the cost of finding what is wrong in it. */
export interface ContentsRequest {
}

export interface Contents {
  files: LogFile[];
  processes: LogProcess[];
  schema?: 1;
}

/** Gives the summary as text for a bug report. */
export interface MarkdownRequest {
}

/** Gives up to 8 MB of a file, unpacked. Past its end, that is nothing. */
export interface FileTextRequest {
  /** An index into the summary's files. */
  file?: number;
  from?: number;
  size?: number;
}

/** Gives the digest of the log, as a file. */
export interface DigestRequest {
}

/** Lists the names or ids that a link gives by their position. */
export interface LinkNamesRequest {
  list: "breaks" | "recompiles" | "failures" | "export" | "pieces" | "source" | "modules" | "ops" | "metrics" | "callers" | "kinds" | "stems" | "plain_stems";
  /** Gives only the start of a list whose rest takes reading payloads. */
  brief?: boolean;
}

export interface LinkNames {
  /** `@1` is the first. No name has a say in the order, so a copy keeps it. */
  names: string[];
  is_whole: boolean;
  schema?: 1;
}

/** Gives the summary's root causes alone, worst first. */
export interface RootsRequest {
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

/** A finding that follows from no other. */
export interface Root {
  rule: string;
  /** What needs no action is `info`. */
  severity: "error" | "warning" | "info";
  message: string;
  /** The nearest line that the user can edit. */
  user_place: Frame | null;
  /** Where it happened, if that is not in the user's code. */
  inside: Frame | null;
  /** Best first. */
  remedies: Remedy[];
  /** The messages of its consequences, which go when it does. */
  leads_to: string[];
  /** Of compiling. */
  seconds: number | null;
  /** Spent on it in each step, by a profile. */
  step_seconds: number | null;
  /** Their keys. */
  compiles: string[];
}

export interface Roots {
  verdict: string;
  healthy: boolean;
  findings: Root[];
  torch_version: string | null;
  counts: Counts;
  /** What came of each function that the user compiled. */
  compiled: string[];
  /** Their labels, if the log has several. */
  processes?: string[];
  /** What this log cannot tell, and the switch that would record it. */
  notes: string[];
  page?: Page;
  schema?: 1;
}

/** Lists the graph breaks, costliest first. */
export interface BreaksRequest {
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

export interface CompileRef {
  /** Unique in the log, and what links and requests use. */
  key: string;
  /** As PyTorch prints it, without brackets: `0/1`. */
  id: string | null;
  /** Such as `rank_1`. Null when the log has one process. */
  process: string | null;
  function: string | null;
  /** It is named after code that its messages quote. */
  function_inferred: boolean;
  /** `function` for people: `forward (resumed at line 9)`. */
  title: string;
  outcome: "ok" | "break" | "empty" | "skipped" | "limit" | "failed" | "unfinished" | "no_metrics";
  /** Forward and backward together. */
  seconds: number | null;
}

export interface BreakOccurrence {
  compile: CompileRef;
  artifact: string | null;
}

/** Every graph break at one line for one reason. */
export interface BreakSite {
  /** Selects this entry in a link. */
  id: string;
  /** Null, as `line` is, where the log has only a restart reason. */
  file: string | null;
  line: number | null;
  count: number;
  reason: string;
  compile_ids: string[];
  /** Tracing thrown away, and compiling the frames that the break made. */
  seconds: number | null;
  /** The function's start, where the log tells no more. */
  place: Frame | null;
  /** The line was worked out from the name of a resume function. */
  inferred: boolean;
  explanation: string | null;
  hints: string[];
  context: string | null;
  /** Its entry on PyTorch's graph-break site, rebuilt from the number. */
  url: string | null;
  user_stack: Frame[];
  /** The innermost of the user's own, where the break is in a library. */
  user_frame: Frame | null;
  occurrences: BreakOccurrence[];
  resumed: CompileRef[];
  /** They run eagerly, as Dynamo could not resume. */
  skipped: CompileRef[];
  rule: string;
  /** Those of its finding. `hints` are PyTorch's. */
  remedies: Remedy[];
}

export interface Breaks {
  breaks: BreakSite[];
  notes: string[];
  page?: Page;
  not_logged?: Gap;
  schema?: 1;
}

/** Gives the compiler's own stack at a graph break. */
export interface CompilerStackRequest {
  id: string;
}

export interface CompilerStack {
  stack: Frame[];
  schema?: 1;
}

/** Explains the recompiles, in log order. */
export interface RecompilesRequest {
  /** Lists just these indexes. Explaining one means reading its guards. */
  only?: number[];
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

/** One thing that changed, however many earlier compiles it ruled out. */
export interface Cause {
  /** Null for a change of global state, and where the log cannot tell. */
  source: string | null;
  /** `size`, `dtype`, `constant` and so on, or `raw` if it is not understood. */
  kind: string;
  was: string | null;
  now: string | null;
  dimension: number | null;
  /** What a `___stack0` in `source` stands for. */
  expression: string | null;
  /** The change in plain words, without a full stop. */
  message: string;
  remedy: string;
  /** It best explains the recompile. At most one cause does. */
  primary: boolean;
  /** It was found by comparing guards, as the log gives no reason. */
  inferred: boolean;
  /** The line that made Dynamo add the guard. */
  place: Frame | null;
  /** PyTorch's own text. */
  guard: string;
  /** The earlier compiles that failed on it. */
  earlier_ids: string[];
}

export interface Recompile {
  compile_id: string | null;
  function: string | null;
  causes: Cause[];
  compile: CompileRef;
  call_site: Frame | null;
  /** It holds PyTorch's reasons. */
  artifact: string | null;
}

/** The recompiles that one remedy would stop. */
export interface CauseGroup {
  id: string;
  kind: string;
  message: string;
  remedy: string;
  rule: string;
  remedies: Remedy[];
  severity: "error" | "warning" | "info";
  place: Frame | null;
  user_place: Frame | null;
  seconds: number | null;
  /** Indexes into the list of all. */
  recompiles: number[];
}

export interface HistoryEntry {
  compile: CompileRef;
  /** An index into the list of all. */
  recompile: number | null;
}

/** Every compile of a function that recompiled. */
export interface FunctionHistory {
  id: string;
  title: string;
  place: Frame | null;
  process: string | null;
  hit_limit: boolean;
  /** Spent on its recompiles. */
  seconds: number | null;
  history: HistoryEntry[];
}

/** Of PyTorch's reasons, one for each earlier compile. */
export interface ReasonCounts {
  total: number;
  understood: number;
}

export interface Recompiles {
  recompiles: Recompile[];
  /** Of all. */
  count: number;
  /** Costliest first, as are the functions. */
  causes: CauseGroup[];
  functions: FunctionHistory[];
  reasons: ReasonCounts;
  notes: string[];
  page?: Page;
  not_logged?: Gap;
  schema?: 1;
}

/** Counts the guards of each compile that has some in the log. */
export interface GuardCountsRequest {
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

export interface GuardCount {
  compile: CompileRef;
  checks: number | null;
  latency_seconds: number | null;
}

export interface GuardCounts {
  compiles: GuardCount[];
  page?: Page;
  not_logged?: Gap;
  schema?: 1;
}

/** Gives a compile's tree of guards, in pre-order. */
export interface GuardsRequest {
  compile: string;
  /** Keeps the checks that contain it, in any case, and the nodes above. */
  filter?: string;
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

/** A line of the tree. One with no `kind` is a value that deeper ones check. */
export interface GuardNode {
  depth: number;
  kind: string | null;
  text: string;
  place: Frame | null;
  /** In the artifact. */
  line: number;
  /** At or below this node. */
  checks: number;
}

export interface Guards {
  compile: CompileRef;
  /** Null, with no nodes, if the log has no guards of the compile. */
  artifact: string | null;
  latency_seconds: number | null;
  checks: number;
  nodes: GuardNode[];
  page?: Page;
  not_logged?: Gap;
  schema?: 1;
}

/** Lists the compiles that failed, were skipped or never finished, and other errors. */
export interface FailuresRequest {
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

/** A compile that raised an error. */
export interface RaisedFailure {
  compile_id: string | null;
  type: string;
  message: string;
  compile: CompileRef;
}

/** A compile that made no code that runs. Its outcome says in which way. */
export interface Incident {
  id: string;
  compile: CompileRef;
  summary: string;
  next_step: string;
  rule: string;
  remedies: Remedy[];
  severity: "error" | "warning" | "info";
  type: string | null;
  /** The exception's whole text. */
  message: string | null;
  place: Frame | null;
  /** The steps that an unfinished compile was in, outermost first. */
  phases: string[];
  user_stack: Frame[];
  compiler_stack: Frame[];
  /** It has the traceback. */
  artifact: string | null;
  /** An artifact with a script that reproduces the failure. */
  repro: string | null;
  /** An artifact with the graph that Dynamo had captured. */
  graph: string | null;
  /** The graph break or the recompiles behind it. */
  related: Target | null;
}

/** An error or a warning that is no failed compile's. */
export interface Printed {
  finding: Finding;
  type: string | null;
  /** As it was printed, without prefixes. */
  text: string;
  file: string;
  /** Where it begins in that file. */
  line: number;
  ranks: number[];
  user_stack: Frame[];
}

/** A page is of the incidents, and the other lists have only their compiles. */
export interface Failures {
  failures: RaisedFailure[];
  unfinished: string[];
  /** Worst first. */
  incidents: Incident[];
  /** Worst first. They come with the first page. */
  printed: Printed[];
  page?: Page;
  not_logged?: Gap;
  schema?: 1;
}

/** Tells where the compile time went. */
export interface TimeRequest {
}

export interface FunctionTime {
  title: string;
  place: Frame | null;
  compiles: CompileRef[];
  seconds: number;
  forward_seconds: number;
  backward_seconds: number;
}

export interface PhaseTime {
  name: string;
  description: string;
  seconds: number;
  forward_seconds: number;
  backward_seconds: number;
}

/** A timed step's own time, without the steps inside it. */
export interface PassTime {
  name: string;
  phase: string;
  count: number;
  seconds: number;
  forward_seconds: number;
  backward_seconds: number;
}

/** Each list is costliest first. Functions and phases both add up to `seconds`. */
export interface Time {
  seconds: number;
  forward_seconds: number;
  backward_seconds: number;
  functions: FunctionTime[];
  phases: PhaseTime[];
  passes: PassTime[];
  /** Of the flame chart. 0 if the log has no timing events. */
  spans: number;
  notes: string[];
  not_logged?: Gap;
  schema?: 1;
}

/** Gives the bars of a window: by default everything, or else `compile`. */
export interface TimelineRequest {
  /** In pixels. */
  width?: number;
  start?: number;
  end?: number;
  compile?: string;
  /** Keeps the time between compiles. */
  keep_idle?: boolean;
}

/** A bar of the flame chart. Times are since the process's first span. */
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
  /** The first of those selected that has spans. */
  process: string;
  /** Of the whole timeline. */
  seconds: number;
  depth: number;
  /** Every phase's name, in a fixed order to take colours from. */
  phases: string[];
  start: number;
  end: number;
  bars: Bar[];
  schema?: 1;
}

/** Gives the timeline as a file that Perfetto opens. */
export interface TraceEventsRequest {
}

/** Counts lookups, and explains misses: with `against`, by the other log. */
export interface CacheRequest {
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

export interface CacheCounts {
  hit: number;
  miss: number;
  bypass: number;
}

export interface CacheUse {
  name: string;
  title: string;
  hit: number;
  miss: number;
  bypass: number;
  seconds_saved: number | null;
}

export interface KeyDifference {
  name: string;
  was: string | null;
  now: string | null;
  component: string;
}

export interface CacheMiss {
  compile_id: string | null;
  differences: KeyDifference[];
  compile: CompileRef | null;
  cache: string;
  backward: boolean;
  /** Why it missed, as a sentence. */
  message: string;
  /** Of the closest lookup. */
  compared_with: CompileRef | null;
  seconds: number | null;
  artifact: string;
}

export interface CacheBypass {
  cache: string;
  reason: string;
  compiles: CompileRef[];
  artifact: string;
}

export interface Cache {
  fx_graph: CacheCounts;
  aot_autograd: CacheCounts;
  caches: CacheUse[];
  /** Of the FX graph cache. This is the list that is paged. */
  misses: CacheMiss[];
  /** Where the FX graph cache does not explain them. */
  other_misses: CacheMiss[];
  bypasses: CacheBypass[];
  notes: string[];
  page?: Page;
  not_logged?: Gap;
  schema?: 1;
}

/** Lists the symbolic sizes of each compile that has some. */
export interface ShapesRequest {
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

export interface ShapeGuard {
  expression: string;
  /** With each symbol replaced by its source. */
  readable: string;
  place: Frame | null;
}

export interface FixedValue {
  value: string;
  place: Frame | null;
}

export interface ShapeSymbol {
  symbol: string;
  /** Null for a value that is known only at run time. */
  source: string | null;
  /** The value that it had while compiling. */
  example: string | null;
  /** After its guards, such as `2 to 16`. */
  range: string;
  place: Frame | null;
  guards: ShapeGuard[];
  specialised: FixedValue | null;
}

export interface CompileShapes {
  /** Null for an export. */
  compile: CompileRef | null;
  symbols: ShapeSymbol[];
}

export interface Specialization {
  compile_id: string | null;
  symbol: string;
  source: string | null;
  value: string;
  file: string | null;
  line: number | null;
}

/** A condition that could not be decided, as it depends on data. */
export interface DataDependence {
  compile: CompileRef | null;
  expression: string;
  /** By a draft export. Null where it was an error. */
  assumed: string | null;
  place: Frame | null;
  next_step: string;
}

export interface Shapes {
  compiles: CompileShapes[];
  /** In those compiles. */
  specializations: Specialization[];
  data_dependent: DataDependence[];
  notes: string[];
  page?: Page;
  not_logged?: Gap;
  schema?: 1;
}

/** Lists the issues of a torch.export run, worst first. */
export interface ExportRequest {
  brief?: boolean;
  /** Narrows it to the issue with this `id`. */
  item?: string;
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

export interface Binding {
  name: string;
  value: string;
}

export interface ExpressionStep {
  depth: number;
  result: string;
  /** Null for a symbol that stands for a tensor's data. */
  method: string | null;
  arguments: string[];
  place: Frame | null;
  /** This and `stack` are there where `item` was given. */
  user_stack?: Frame[];
  stack?: Frame[];
}

/** Something that keeps an exported program from suiting every input. */
export interface ExportIssue {
  id: string;
  /** Such as `Data Dependent Error` or `Missing Fake Kernel`. */
  type: string;
  severity: "error" | "warning" | "info";
  /** Either this or `op` is null. */
  expression: string | null;
  op: string | null;
  assumed: string | null;
  mismatch: string | null;
  reason: string;
  next_step: string;
  count: number;
  place: Frame | null;
  /** A `brief` answer has none of the fields from here on. */
  locals?: Binding[];
  symbols?: Binding[];
  tree_size?: number;
  /** In pre-order: the first 500. */
  tree?: ExpressionStep[];
  user_stack?: Frame[];
  stack?: Frame[];
}

export interface Export {
  verdict: string;
  issues: ExportIssue[];
  /** The artifacts that hold what was exported. */
  programs: string[];
  notes: string[];
  page?: Page;
  schema?: 1;
}

/** Compares the ranks of a job. */
export interface RanksRequest {
  /** Counts from 1, and is the latest by default. */
  run?: number;
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

/** The first point at which some ranks differ from the rest in one respect. */
export interface Divergence {
  kind: string;
  severity: "error" | "warning" | "info";
  ranks: number[];
  /** Those ranks in words. */
  title: string;
  /** The ranks that they are held against, in words. */
  reference: string;
  has_majority: boolean;
  compile_id: string | null;
  compile: CompileRef | null;
  /** Where that compile's function starts, or the user's line that calls a library's. */
  place: Frame | null;
  /** An index into `rows`. */
  row: number | null;
  message: string;
  /** Of an extra recompile. */
  cause: string | null;
  /** Where the lists `theirs` and `others` part, from 0. */
  position: number;
  /** The lists lack this many first items, and have at most 100. */
  skipped: number;
  theirs: string[];
  others: string[];
  /** Further compiles at which the same ranks differ so. */
  later: number;
  may_hang: boolean;
  warning: string | null;
  next_step: string;
}

/** Generated code that lacks waits or departs from its schedule. */
export interface ParityFault {
  ranks: number[];
  compile_id: string | null;
  offset: number;
  missing_waits: number;
  message: string;
}

export interface Straggler {
  rank: number;
  seconds: number;
  measure: "compile" | "estimate";
  median_seconds: number;
  message: string;
}

export interface RankTime {
  rank: number;
  seconds: number;
}

/** How long Inductor expects a compile's graphs to run. */
export interface Estimate {
  fastest: RankTime;
  slowest: RankTime;
}

/** One compile, on each rank that made it. */
export interface CompileRow {
  key: string;
  title: string;
  place: Frame | null;
  estimate: Estimate | null;
}

export interface RankCell {
  compile: CompileRef;
  cache: string[];
  collectives: string[];
  missing_waits: number;
}

/** Ranks that differ in nothing but time. */
export interface RankGroup {
  ranks: number[];
  title: string;
  /** For each row, in the groups of the page: by default the first 16. */
  compiles?: (RankCell | null)[];
}

export interface RankComparison {
  verdict: string;
  ranks: number[];
  has_majority: boolean;
  divergences: Divergence[];
  parity: ParityFault[];
  stragglers: Straggler[];
  rows: CompileRow[];
  /** All of them, the largest first. */
  groups: RankGroup[];
  run: number;
  runs: number;
  notes: string[];
  page?: Page;
  schema?: 1;
}

/** Divides a profile's steps: with `against`, beside another's. */
export interface RuntimeRequest {
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

/** One thing that time went on. Its times are means over the steps. */
export interface StepCost {
  title: string;
  compile: CompileRef | null;
  /** Of the break behind it, or else of its function. */
  place: Frame | null;
  host_seconds: number;
  /** Of the kernels that it launched. */
  gpu_seconds: number | null;
}

/** One part of a step, as a mean. No moment is in two. */
export interface StepShare {
  part: "graphs" | "after_breaks" | "eager_frames" | "guards" | "compiling" | "rest";
  title: string;
  host_seconds: number;
  gpu_seconds: number | null;
  /** What it is made of, longest first. */
  costs: StepCost[];
}

/** The runs of one compiled frame, over the whole profile. */
export interface RegionTime {
  /** Null before PyTorch 2.6. */
  compile_id: string | null;
  calls: number;
  /** On the host, with the regions inside it. */
  seconds: number;
  /** The same without those, its graph, guards and compiles. */
  eager_seconds: number;
  /** On the host, of its backward graph. */
  backward_seconds: number | null;
  /** Of what it launched, backward included. */
  gpu_seconds: number | null;
  compile: CompileRef | null;
  place: Frame | null;
}

/** The runs of a GPU's kernel, or else of an operator, over the profile. */
export interface KernelRow {
  name: string;
  calls: number;
  seconds: number;
  /** Of its costliest operator. An eager one has none. */
  place: Frame | null;
  /** A `fallback` is an operator that Inductor leaves to ATen. */
  kind: "generated" | "unnamed" | "library" | "fallback" | "custom" | "eager" | "communication" | "other";
  backward: boolean;
  ops: string[];
  /** Every line that went into it. */
  sources: Frame[];
  compile: CompileRef | null;
}

/** A place where compiling did not help. Its times are of each step. */
export interface StepLoss {
  title: string;
  place: Frame | null;
  seconds: number;
  /** Of all calls of the same operators, in the eager run. */
  eager_seconds: number;
}

/** How a step compares with one of another profile. */
export interface StepChange {
  verdict: string;
  outcome: "faster" | "slower" | "unclear";
  /** One is eager. It is then the other, whichever was given first. */
  against_eager: boolean;
  step_seconds: number;
  other_step_seconds: number;
  losses: StepLoss[];
}

export interface Runtime {
  verdict: string;
  /** The profile that this is of. */
  file: string;
  /** A log of the same run gives it functions and lines. */
  joined: boolean;
  /** With none, the whole profile counts as one. */
  steps: number;
  /** The median of the steps in which nothing compiled. */
  step_seconds: number;
  /** Of all the steps. */
  seconds: number;
  /** In which some kernel ran; null with no GPU. */
  gpu_busy_seconds: number | null;
  /** From 0 to 1. A copy counts as work. */
  gpu_idle_share: number | null;
  parts: StepShare[];
  /** Those of the summary that took time, most first. */
  findings: Finding[];
  /** By total time. */
  regions: RegionTime[];
  /** By total time. This is the list that is paged. */
  kernels: KernelRow[];
  against?: StepChange;
  notes: string[];
  page?: Page;
  schema?: 1;
}

/** Lists the compiles, in log order. */
export interface CompilesRequest {
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

export interface ListedCompile {
  /** Unique in the log, and what links and requests use. */
  key: string;
  /** As PyTorch prints it, without brackets: `0/1`. */
  id: string | null;
  /** Such as `rank_1`. Null when the log has one process. */
  process: string | null;
  function: string | null;
  /** It is named after code that its messages quote. */
  function_inferred: boolean;
  /** `function` for people: `forward (resumed at line 9)`. */
  title: string;
  outcome: "ok" | "break" | "empty" | "skipped" | "limit" | "failed" | "unfinished" | "no_metrics";
  /** Forward and backward together. */
  seconds: number | null;
  place: Frame | null;
  links: LoggedLink[];
}

/** A run of frames with no branch in it. */
export interface StackNode {
  depth: number;
  frames: Frame[];
  /** Those that its last frame started, by place in the whole list. */
  compiles: number[];
}

export interface Compiles {
  compiles: ListedCompile[];
  /** In pre-order. A last root has the compiles with no stack. */
  tree: StackNode[];
  page?: Page;
  not_logged?: Gap;
  schema?: 1;
}

/** Describes one compile. */
export interface CompileRequest {
  key: string;
}

export interface PieceRef {
  id: string;
  title: string;
}

/** A payload of the log: a graph, generated code, guards or the like. */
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
  /** Null for a kind that tlview does not know. */
  description: string | null;
  language: "python" | "cpp" | "json" | "guards" | "text";
  /** It is a printed FX graph, which can be drawn. */
  is_graph: boolean;
  /** Where its record is in the log, with `line`. */
  file: string;
  line: number;
  /** Only if it belongs to a piece of its compile's graph. */
  piece?: PieceRef;
}

export interface Attempt {
  number: number;
  /** Such as `0/1_1`. */
  label: string;
  /** Why Dynamo threw it away. Empty for the one that it kept. */
  restart_reasons: string[];
  /** In the order of the pipeline. */
  artifacts: Artifact[];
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

/** A metric that is worth a glance, worded and formatted. */
export interface Highlight {
  label: string;
  value: string;
}

export interface MetricsRecord {
  kind: string;
  /** All that are not null. */
  fields: Binding[];
}

export interface CompileDetail {
  /** Unique in the log, and what links and requests use. */
  key: string;
  /** As PyTorch prints it, without brackets: `0/1`. */
  id: string | null;
  /** Such as `rank_1`. Null when the log has one process. */
  process: string | null;
  function: string | null;
  /** It is named after code that its messages quote. */
  function_inferred: boolean;
  /** `function` for people: `forward (resumed at line 9)`. */
  title: string;
  outcome: "ok" | "break" | "empty" | "skipped" | "limit" | "failed" | "unfinished" | "no_metrics";
  /** Forward and backward together. */
  seconds: number | null;
  place: Frame | null;
  links: LoggedLink[];
  /** The outcome as a sentence. */
  message: string;
  stack: Frame[];
  attempts: Attempt[];
  inputs: TensorInput[];
  highlights: Highlight[];
  metrics: MetricsRecord[];
  /** Those that involve it. */
  findings: Finding[];
  /** Every compile of its function, with itself. */
  siblings: CompileRef[];
  schema?: 1;
}

/** Lists the pieces that graphs were cut into. */
export interface PiecesRequest {
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

/** vLLM compiles a piece for each range. Others have one, with none. */
export interface PieceVariant {
  range: string | null;
  first_size: number | null;
  last_size: number | null;
  artifacts: Artifact[];
}

/** A part of a graph that was compiled apart from the rest. */
export interface Piece {
  id: string;
  name: string;
  splitter: "vllm" | "ddp" | "regional";
  /** Which of a vLLM server's models. */
  model: string | null;
  compile: CompileRef | null;
  variants: PieceVariant[];
}

export interface Pieces {
  pieces: Piece[];
  page?: Page;
  schema?: 1;
}

/** Lists the code that Inductor generated. */
export interface ProvenanceRequest {
  compile?: string;
  with_kernels?: boolean;
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

export interface Kernel {
  name: string;
  /** Tells the calls of one kernel apart. */
  handle: number | null;
  /** Lines of the code, from 1, as is `definition`. */
  calls: number[];
  definition: number | null;
  ops: string[];
  nodes: string[];
  sources: Frame[];
}

/** The fields after `code` are there if kernels were asked for. */
export interface ListedOutput {
  compile: CompileRef | null;
  /** `forward`, `backward` or `inference`. */
  pass: string | null;
  language: "python" | "cpp";
  pre_grad: string | null;
  post_grad: string | null;
  code: string;
  has_node_map?: boolean;
  kernels?: Kernel[];
  notes?: string[];
}

export interface Provenance {
  outputs: ListedOutput[];
  notes: string[];
  page?: Page;
  schema?: 1;
}

/** Relates generated code to its graphs and to the source. */
export interface ProvenanceStrandsRequest {
  /** The artifact's name. */
  code: string;
}

/** One computation as each stage has it, in lines of the artifacts. */
export interface Strand {
  /** Indexes into `sources`. */
  source: number[];
  pre_grad: number[];
  post_grad: number[];
  code: number[];
}

export interface TracedOutput {
  compile: CompileRef | null;
  /** `forward`, `backward` or `inference`. */
  pass: string | null;
  language: "python" | "cpp";
  pre_grad: string | null;
  post_grad: string | null;
  code: string;
  has_node_map: boolean;
  kernels: Kernel[];
  notes: string[];
  sources: Frame[];
  strands: Strand[];
  schema?: 1;
}

/** Reads a printed FX graph. */
export interface FxGraphRequest {
  /** The artifact's. */
  name: string;
  part?: number;
}

export interface FxNode {
  kind: "input" | "attribute" | "call" | "output";
  name: string;
  op: string | null;
  /** What the model calls an input: `layers.0.weight`. */
  parameter: string | null;
  /** `type` without strides and device. */
  shape: string | null;
  type: string | null;
  line: number;
  /** Indexes of earlier nodes. */
  inputs: number[];
  place: Frame | null;
  group: number;
}

export interface FxGroup {
  kind: "module" | "source_line" | "stretch";
  label: string;
  /** An earlier group. The first, the whole graph, has none. */
  parent: number | null;
}

export interface FxGraph {
  name: string;
  /** The artifact's graph and its subgraphs. */
  parts: string[];
  part: number;
  nodes: FxNode[];
  groups: FxGroup[];
  schema?: 1;
}

/** Lists the files that the log quotes, the user's own first. */
export interface SourceFilesRequest {
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

export interface SourceFile {
  file: string;
  short_file: string;
  origin: "user" | "library" | "torch";
  quoted_lines: number;
  annotations: number;
}

export interface SourceFiles {
  files: SourceFile[];
  page?: Page;
  schema?: 1;
}

/** Gives a file as the log quotes it, with what happened on each line. */
export interface SourceRequest {
  /** A frame's path, which the log need not quote. */
  file?: string;
  /** In its place, as much of a path's end as only one file has. */
  name?: string;
  /** The real file. */
  text?: string;
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

export interface Annotation {
  kind: "compile" | "graph_break" | "recompile" | "specialization" | "failure" | "run_time";
  message: string;
  /** Of compiling; for `run_time`, of each step. */
  seconds: number | null;
  target: Target;
}

export interface SourceLine {
  line: number;
  code: string | null;
  quoted: boolean;
  annotations: Annotation[];
}

export interface SourceText {
  file: string;
  short_file: string;
  origin: "user" | "library" | "torch";
  quoted_lines: number;
  annotations: number;
  /** With the real text all, or else those that the log mentions. */
  lines: SourceLine[];
  /** Quoted lines that differ from the real text. */
  mismatches: number[];
  page?: Page;
  schema?: 1;
}

/** Tells what the run was set up with. */
export interface EnvironmentRequest {
}

/** Another value of a setting, and the first compile that saw it. */
export interface SettingChange {
  value: string;
  compile: CompileRef;
}

export interface Setting {
  name: string;
  value: string;
  /** It is known to differ from PyTorch's default. */
  overridden: boolean;
  changes: SettingChange[];
}

export interface Config {
  name: string;
  settings: Setting[];
}

export interface CudagraphSkip {
  reason: string;
  place: Frame | null;
  compiles: CompileRef[];
}

export interface Environment {
  versions: Binding[];
  configs: Config[];
  variables: Binding[];
  cudagraph_skips: CudagraphSkip[];
  notes: string[];
  not_logged?: Gap;
  schema?: 1;
}

/** Which rows of the tree of modules to show. */
export interface OutlineChoice {
  /** Words that a module's name or type must all contain. */
  filter?: string;
  collective?: string;
  /** Modules that are not open or closed as they are at first. */
  toggled?: string[];
  /** The `first` of each fold that is shown layer by layer. */
  unfolded?: string[];
  all_open?: boolean;
  all_unfolded?: boolean;
  /** A module to give a row, by changing those two lists. */
  reveal?: string;
}

/** Sums up a dump. A page is of `outline` if asked for, else of `modules`. */
export interface CommRequest {
  /** Leaves out `modules`. */
  brief?: boolean;
  /** Adds `comparison`, if there are several dumps. */
  with_comparison?: boolean;
  /** Its collective may be named by its last part. */
  outline?: OutlineChoice;
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

/** How often each collective ran, by PyTorch's name for it. */
export interface PassCounts {
  forward: Record<string, number>;
  backward: Record<string, number>;
  /** Those of `backward` that recompute. Null below noise level 2. */
  checkpointing: Record<string, number> | null;
  total: number;
}

/** Modules whose names differ only in numbers, and their own counts. */
export interface CollectiveSource {
  pattern: string;
  /** The first of them. */
  fqn: string;
  modules: number;
  forward: Record<string, number>;
  backward: Record<string, number>;
  /** Those of `backward` that recompute. Null below noise level 2. */
  checkpointing: Record<string, number> | null;
  total: number;
}

export interface ListedDump {
  label: string;
  rank: number | null;
  file: string;
  noise_level: number;
  modules: number;
  collectives: Record<string, number>;
  passes: PassCounts;
}

/** Identical layers. */
export interface LayerFold {
  title: string;
  first: string;
  count: number;
}

/** Its counts include its descendants'. */
export interface Module {
  fqn: string;
  forward: Record<string, number>;
  backward: Record<string, number>;
  /** Those of `backward` that recompute. Null below noise level 2. */
  checkpointing: Record<string, number> | null;
  total: number;
  own: PassCounts;
  /** Without its parent's. */
  name: string;
  type: string | null;
  parent: string | null;
  depth: number;
  fold: LayerFold | null;
  /** How it differs from the layers beside it. */
  odd: string | null;
}

/** Dumps that agree. */
export interface DumpColumn {
  labels: string[];
  passes: PassCounts;
}

export interface Parameter {
  name: string;
  placements: string;
}

export interface DumpCell {
  fqn: string;
  own: PassCounts;
  parameters: Parameter[];
}

export interface DumpDifference {
  /** A pattern, if it stands for several modules. The cells are of the first. */
  fqn: string;
  modules: number;
  in_collectives: boolean;
  in_placements: boolean;
  /** For each column. Null where the module was not called. */
  cells: (DumpCell | null)[];
}

export interface DumpComparison {
  /** The largest first. */
  columns: DumpColumn[];
  /** Of rows. `modules` counts those that they stand for. */
  total: number;
  modules: number;
  differences: DumpDifference[];
  page?: Page;
  schema?: 1;
}

export interface OutlineRow {
  fqn: string;
  forward: Record<string, number>;
  backward: Record<string, number>;
  /** Those of `backward` that recompute. Null below noise level 2. */
  checkpointing: Record<string, number> | null;
  total: number;
  own: PassCounts;
  /** Without its parent's. */
  name: string;
  type: string | null;
  parent: string | null;
  depth: number;
  fold: LayerFold | null;
  /** How it differs from the layers beside it. */
  odd: string | null;
  /** It stands for all of its fold, with the counts of one. */
  is_folded: boolean;
  has_children: boolean;
  is_open: boolean;
}

export interface Comm {
  verdict: string;
  collectives: Record<string, number>;
  passes: PassCounts;
  noise_level: number;
  /** The 50 that cause most. */
  sources: CollectiveSource[];
  dumps: ListedDump[];
  notes: string[];
  modules?: Module[];
  comparison?: DumpComparison;
  outline?: OutlineRow[];
  page?: Page;
  schema?: 1;
}

/** Gives the rows of the tree of modules. */
export interface CommOutlineRequest {
  /** Words that a module's name or type must all contain. */
  filter?: string;
  collective?: string;
  /** Modules that are not open or closed as they are at first. */
  toggled?: string[];
  /** The `first` of each fold that is shown layer by layer. */
  unfolded?: string[];
  all_open?: boolean;
  all_unfolded?: boolean;
  /** A module to give a row, by changing those two lists. */
  reveal?: string;
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

export interface CommOutline {
  /** Of the module to reveal. */
  position: number | null;
  toggled: string[];
  unfolded: string[];
  rows: OutlineRow[];
  page: Page;
  schema?: 1;
}

/** Gives the modules as bars, as wide as their collectives. */
export interface CommIcicleRequest {
  root?: string;
  pass?: "forward" | "backward" | "checkpointing";
  collective?: string;
}

export interface IcicleCell {
  fqn: string;
  name: string;
  depth: number;
  start: number;
  weight: number;
  /** Siblings too narrow to draw apart, of which this is the first. */
  merged: number;
  is_odd: boolean;
}

export interface Icicle {
  cells: IcicleCell[];
  schema?: 1;
}

/** Describes one module. */
export interface CommModuleRequest {
  fqn: string;
  /** Adds the `operations` of this level, by pass. */
  noise_level?: number;
}

export interface ModuleParameter {
  name: string;
  placements: string;
  /** A dump lacks it. This is one that the module's operations use. */
  mesh: string | null;
}

export interface Operand {
  shape: string;
  sizes: number[];
  placements: string;
}

export interface Operation {
  name: string;
  operands: Operand[];
  mesh: string | null;
}

export interface CountedCause {
  collective: string;
  operation: Operation | null;
  from: string | null;
  to: string | null;
  message: string;
  inferred: boolean;
  pass: "forward" | "backward" | "checkpointing";
  count: number;
}

/** Why a collective ran. A dump does not say, so it is inferred. */
export interface CollectiveCause {
  collective: string;
  operation: Operation | null;
  from: string | null;
  to: string | null;
  message: string;
  inferred: boolean;
}

export interface ListedOperation {
  name: string;
  operands: Operand[];
  mesh: string | null;
  position: number;
  /** For a collective. */
  cause: CollectiveCause | null;
}

export interface ModuleDetail {
  fqn: string;
  forward: Record<string, number>;
  backward: Record<string, number>;
  /** Those of `backward` that recompute. Null below noise level 2. */
  checkpointing: Record<string, number> | null;
  total: number;
  own: PassCounts;
  /** Without its parent's. */
  name: string;
  type: string | null;
  parent: string | null;
  depth: number;
  fold: LayerFold | null;
  /** How it differs from the layers beside it. */
  odd: string | null;
  file: string;
  line: number;
  parameters: ModuleParameter[];
  causes: CountedCause[];
  operations?: Record<string, ListedOperation[]>;
  schema?: 1;
}

/** Lists a module's own operations in one pass. */
export interface CommOperationsRequest {
  fqn: string;
  pass: "forward" | "backward" | "checkpointing";
  /** Lists those of this level, by default 3, and the collectives. */
  noise_level?: number;
  collective?: string;
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

export interface Operations {
  operations: ListedOperation[];
  page: Page;
  schema?: 1;
}

/** Tells which piece of a tensor each device holds. */
export interface CommLayoutRequest {
  placements: string;
  mesh?: string;
  shape?: string;
}

/** One of unknown size is drawn two wide. */
export interface MeshDimension {
  name: string | null;
  size: number | null;
}

/** One of `count` equal pieces along a dimension of the tensor. */
export interface Cut {
  dimension: number;
  index: number;
  count: number;
}

export interface MeshDevice {
  coordinates: number[];
  cuts: Cut[];
  slice: string | null;
}

export interface Layout {
  mesh: MeshDimension[];
  device: string | null;
  sentences: string[];
  is_partial: boolean;
  /** In row-major order. Of a large mesh, only the first few. */
  devices: MeshDevice[];
  schema?: 1;
}

/** Compares the dumps. */
export interface CommDifferencesRequest {
  /** Gives one row to layers that differ alike. */
  folded?: boolean;
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

/** Gives a row of CSV for each module, pass and collective. */
export interface CommCsvRequest {
}

/** A part of a list. */
export interface Paging {
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

/** Lists the operators and the lines that call them, commonest first. */
export interface OpsRequest {
  /** A whole name, or what Python calls it. */
  op?: string;
  brief?: boolean;
  /** Which of each operator's lines to give. */
  lines?: Paging;
  /** Adds `graphs` and `metrics`. */
  with_graphs?: boolean;
  /** Adds these of the `stacks`. */
  stacks?: Paging;
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

/** A C++ function that is responsible for calls. */
export interface CppCaller {
  function: string;
  symbol: string;
  count: number;
}

export interface CallingLine {
  id: string;
  place: Frame | null;
  count: number;
  python: number;
  cpp: number;
  /** These have no C++ frames to tell by. */
  unknown: number;
  callers: CppCaller[];
}

export interface Op {
  name: string;
  count: number;
  /** What `count` counts: calls, a counter, or nodes of graphs. */
  source: "calls" | "counter" | "graphs";
  is_fallback: boolean;
  python: number;
  cpp: number;
  /** These have no C++ frames to tell by. */
  unknown: number;
  line_count: number;
  /** A `brief` answer has none. */
  lines?: CallingLine[];
}

/** A line that made the device run what had been traced so far. */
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

export interface Change {
  was: string;
  now: string;
}

export interface OpChange {
  op: string;
  /** Less than 0 if there are fewer. */
  added: number;
}

/** Why a graph was compiled although an earlier one from its line was. */
export interface GraphDifference {
  /** Of inputs, or else of the first node that differs. */
  shapes: Change[];
  ops: OpChange[];
  /** Of the first node that differs in nothing else. */
  attributes: Change | null;
  /** It has no full stop. */
  message: string;
}

/** A compile or an execution of a graph. */
export interface GraphRun {
  index: number;
  /** An index into `lines`. */
  forced_by: number;
  place: Frame | null;
  cause: string | null;
  is_compile: boolean;
  is_execution: boolean;
  is_unexpected: boolean;
  repeat_of: number | null;
  /** The run of the last other graph from its line. */
  previous: number | null;
  /** From that run. */
  difference: GraphDifference | null;
  name: string | null;
  hash: string | null;
  inputs: number | null;
  outputs: number | null;
  nodes: number | null;
  sizes: Binding[];
  stack: Frame[];
  artifact: string | null;
  file: string;
  line: number;
}

export interface LazyGraphs {
  lines: ForcingLine[];
  total: number;
  runs: GraphRun[];
  page?: Page;
  schema?: 1;
}

export interface MetricsReport {
  number: number;
  step: number | null;
  line: number;
}

/** Its values are totals since the program began. */
export interface Metric {
  name: string;
  /** One for each report, as in the other lists. */
  values: (number | null)[];
  sample_counts: (number | null)[];
  unit: "count" | "bytes" | "seconds";
  value: number | null;
  /** Null for a counter. */
  samples: number | null;
  percentiles: string | null;
  /** The growth since the report before, over the steps between. */
  values_per_step: (number | null)[];
  samples_per_step: (number | null)[];
}

export interface Metrics {
  reports: MetricsReport[];
  metrics: Metric[];
  remarks: string[];
  schema?: 1;
}

export interface ValueCount {
  value: string;
  count: number;
}

export interface Commonest {
  distinct: number;
  values: ValueCount[];
}

export interface StackFrame {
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
  is_folded: boolean;
  is_caller: boolean;
}

/** The calls that came by one way. */
export interface MergedStack {
  count: number;
  language: "python" | "cpp" | "unknown";
  caller: string | null;
  is_backward: boolean;
  /** The message that it was printed with. */
  error: string | null;
  line: number;
  shapes: Commonest;
  devices: Commonest;
  threads: Commonest;
  /** Outermost first, Python above C++. */
  stack: StackFrame[];
}

export interface Ops {
  verdict: string;
  ops: Op[];
  notes: string[];
  graphs?: LazyGraphs;
  metrics?: Metrics;
  stacks?: MergedStack[];
  page?: Page;
  schema?: 1;
}

/** Lists the stacks of calls, commonest first. */
export interface OpStacksRequest {
  op?: string;
  /** A calling line's `id`. */
  line?: string;
  /** A C++ function, or `python`. */
  caller?: string;
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

export interface OpStacks {
  stacks: MergedStack[];
  page: Page;
  schema?: 1;
}

/** Gives the bars of a flame graph of calls. */
export interface OpFlameRequest {
  op?: string;
  bottom_up?: boolean;
  all_frames?: boolean;
  /** The `id` of the bar to fill the width with. */
  root?: number;
}

/** Those above the root span the whole width. */
export interface FlameBar {
  id: number;
  label: string;
  depth: number;
  start: number;
  count: number;
  /** An index into `frames`. Null for an operator, and for all calls. */
  frame: number | null;
}

export interface OpFlame {
  root: number;
  bars: FlameBar[];
  frames: Frame[];
  schema?: 1;
}

/** Gives a line for each stack, as flamegraph.pl reads them. */
export interface FoldedStacksRequest {
  op?: string;
  bottom_up?: boolean;
  all_frames?: boolean;
}

/** Lists the graphs that XLA or Lazy Tensor Core ran. */
export interface LazyGraphsRequest {
  /** Keeps the runs of this index into `lines`. */
  forced_by?: number;
  compiles_only?: boolean;
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

/** Gives the metrics of XLA or Lazy Tensor Core. */
export interface MetricsRequest {
  /** Takes at most this many reports, evenly spread. */
  points?: number;
}

/** Lists the artifacts, in log order. */
export interface ArtifactsRequest {
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

export interface Artifacts {
  artifacts: Artifact[];
  page?: Page;
  not_logged?: Gap;
  schema?: 1;
}

/** Describes one artifact, and checks its payload. */
export interface ArtifactRequest {
  /** As tlview or as tlparse spells it. */
  name: string;
  with_text?: boolean;
}

export interface ArtifactDetail {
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
  /** Null for a kind that tlview does not know. */
  description: string | null;
  language: "python" | "cpp" | "json" | "guards" | "text";
  /** It is a printed FX graph, which can be drawn. */
  is_graph: boolean;
  /** Where its record is in the log, with `line`. */
  file: string;
  line: number;
  /** Only if it belongs to a piece of its compile's graph. */
  piece?: PieceRef;
  checksum: "ok" | "wrong" | "none";
  text?: string;
  schema?: 1;
}

/** Gives an artifact, byte for byte. */
export interface PayloadRequest {
  name: string;
}

/** Searches a slice of the log's text, which ends at `limit` rows. */
export interface SearchRequest {
  pattern: string;
  syntax?: "plain" | "basic" | "extended";
  ignore_case?: boolean;
  /** Matches whole words. */
  words?: boolean;
  /** Matches whole lines. */
  lines?: boolean;
  invert?: boolean;
  /** Lines of context, as is `after`. */
  before?: number;
  after?: number;
  /** Matches in each artifact or file. */
  most?: number;
  /** Gives `counts`, and no rows. */
  count?: boolean;
  parts?: boolean;
  /** The bytes at which `parts` are cut. */
  width?: number;
  /** Ends the slice after about this many bytes. */
  scan?: number;
  /** The `next` of the slice before, from which `from` counts. */
  cursor?: number[];
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

/** Where a line is, as `file_text` takes it. */
export interface FileSpan {
  file: number;
  from: number;
  size: number;
}

export interface FoundLine {
  /** An artifact's, or a file's. */
  name: string;
  line: number;
  /** Or else it is context. */
  is_match: boolean;
  /** The compile's key. */
  compile: string | null;
  /** For a line of no artifact. */
  in_file?: FileSpan;
  /** In place of `text`: pieces, of which every second is a match. */
  parts?: string[];
  text?: string;
}

export interface MatchCount {
  name: string;
  count: number;
}

/** Its page counts the rows from the cursor to the end of the slice. */
export interface SearchSlice {
  rows: FoundLine[];
  /** A name may come more than once. */
  counts: MatchCount[];
  /** The bytes searched so far, of `total`. */
  done: number;
  total: number;
  /** Null at the end. */
  next: number[] | null;
  page?: Page;
  schema?: 1;
}

/** Lists records. `from` is a position, and `limit` is by default 100. */
export interface RecordsRequest {
  /** A list with commas, in which `-name` leaves one out. */
  kind?: string;
  /** Such a list too. */
  compile_id?: string;
  text?: string;
  /** A compile's key. Positions are then counted within it. */
  compile?: string;
  /** Keeps the records at these positions, which rise. */
  at?: number[];
  /** Gives `positions`, and no records. */
  positions?: boolean;
  width?: number;
  data?: boolean;
  payloads?: boolean;
  /** Ends the page after about this many bytes. */
  scan?: number;
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

export interface LogRecord {
  /** Among all that there are, whatever the filter. */
  position: number;
  file: string;
  line: number;
  time: string | null;
  rank: number | null;
  pid: number;
  kind: string;
  /** Of what it holds: an artifact's own name, and otherwise the kind. */
  name: string;
  compile_id: string | null;
  compile: string | null;
  attempt: number | null;
  /** It holds the payload. */
  artifact: string | null;
  /** With a `width`, in place of the rest: pieces, every second a match. */
  parts?: string[];
  /** The record as written. */
  text?: string;
  /** Its content, parsed. */
  data?: unknown;
  payload?: string | null;
}

export interface Records {
  records: LogRecord[];
  positions: number[];
  /** It counts positions. */
  page: Page;
  schema?: 1;
}

/** Counts the records of each kind. */
export interface RecordKindsRequest {
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

export interface KindCount {
  kind: string;
  count: number;
}

export interface RecordKinds {
  kinds: KindCount[];
  page?: Page;
  schema?: 1;
}

/** Finds the last record that begins at or before a line of a file. */
export interface RecordAtRequest {
  file: string;
  line: number;
}

export interface RecordAt {
  position: number | null;
  /** The line comes after the record's own. */
  in_payload: boolean;
  schema?: 1;
}

/** Each is a list with commas, in which `-name` leaves a value out. */
export interface FacetChoices {
  rank?: string;
  level?: string;
  component?: string;
  artifact?: string;
  compile?: string;
}

/** Lists the lines of a text, filtered and folded. */
export interface LinesRequest {
  /** An index into the summary's files. By default the process's, or the first. */
  file?: number;
  only?: FacetChoices;
  search?: string;
  /** Shows and searches lines with their prefixes. */
  raw?: boolean;
  fold?: boolean;
  /** Has a scan of its own, so that the other is kept. */
  aside?: boolean;
  /** Lines and ranges, with commas, whose folds are open. */
  unfold?: string;
  /** How many bytes further to read before answering. By default all. */
  scan?: number;
  /** The bytes at which a row's text is cut. */
  width?: number;
  /** Cuts text out to bring a first match this near its row's start. */
  match_within?: number;
  /** Asks for `row_of_line`. */
  line?: number;
  facets?: boolean;
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

export interface FacetValue {
  value: string;
  lines: number;
}

export interface FacetCounts {
  values: FacetValue[];
  /** How many further values there are. */
  unlisted: number;
}

export interface Facets {
  rank: FacetCounts;
  level: FacetCounts;
  component: FacetCounts;
  artifact: FacetCounts;
  compile: FacetCounts;
}

/** It runs from its row's `line` to `last`. */
export interface Fold {
  open: boolean;
  last: number;
}

export interface TextRow {
  line: number;
  /** On the first line of a long message. */
  fold?: Fold;
  rank: number | null;
  /** It is the first line of its message. */
  starts: boolean;
  time: string | null;
  level: string | null;
  component: string;
  origin: string | null;
  artifact: string | null;
  compile_id: string | null;
  /** The compile's key. */
  compile: string | null;
  text: string;
  /** Present if `text` was cut. */
  whole_bytes?: number;
  /** `text` in pieces, of which every second one matches the search. */
  parts?: string[];
  /** Only `tlview lines` adds it. */
  file?: string;
}

/** Stands for `more` lines of a message, or for its `repeats`. */
export interface FoldRow {
  line: number;
  fold: Fold;
  rank: number | null;
  more?: number;
  repeats?: number;
  /** Only `tlview lines` adds it. */
  file?: string;
}

/** Its counts, and its page's total, are of what has been scanned. */
export interface Lines {
  file: string;
  files: number;
  complete: boolean;
  scanned_bytes: number;
  bytes: number;
  /** In the whole file. */
  lines: number;
  listed_lines: number;
  matching_lines: number;
  /** Null until the scan has passed the line. */
  row_of_line: number | null;
  facets?: Facets;
  rows: (TextRow | FoldRow)[];
  page: Page;
  schema?: 1;
}

/** Gives the lines of a range that a filter leaves, with their prefixes. */
export interface LinesTextRequest {
  /** An index into the summary's files. By default the process's, or the first. */
  file?: number;
  only?: FacetChoices;
  search?: string;
  /** Shows and searches lines with their prefixes. */
  raw?: boolean;
  fold?: boolean;
  /** Has a scan of its own, so that the other is kept. */
  aside?: boolean;
  /** Lines and ranges, with commas, whose folds are open. */
  unfold?: string;
  first?: number;
  last?: number;
}

/** Gives lines of an artifact, or of a file of the log. `from` is one less than the first's number. */
export interface ExcerptRequest {
  name: string;
  /** Skips this many entries. */
  from?: number;
  /** Gives at most this many. */
  limit?: number;
}

export interface Excerpt {
  name: string;
  /** Of its kind. */
  description: string | null;
  lines: string[];
  page?: Page;
  schema?: 1;
}

/** Says what changed since the earlier side: another run, or another rank. */
export interface DiffRequest {
}

/** The root causes above `info`, worst first. */
export interface RootChanges {
  /** Findings of the earlier side. */
  fixed: Finding[];
  added: Finding[];
  remaining: Finding[];
}

/** What came or went without making or ending one of those. */
export interface LesserChanges {
  fixed: Finding[];
  added: Finding[];
}

export interface ChangedBreak {
  /** Selects this entry in a link. */
  id: string;
  /** Null, as `line` is, where the log has only a restart reason. */
  file: string | null;
  line: number | null;
  count: number;
  reason: string;
  compile_ids: string[];
  /** Tracing thrown away, and compiling the frames that the break made. */
  seconds: number | null;
  /** The function's start, where the log tells no more. */
  place: Frame | null;
  /** The line was worked out from the name of a resume function. */
  inferred: boolean;
  explanation: string | null;
  hints: string[];
  context: string | null;
  /** Its entry on PyTorch's graph-break site, rebuilt from the number. */
  url: string | null;
  user_stack: Frame[];
  /** The innermost of the user's own, where the break is in a library. */
  user_frame: Frame | null;
  occurrences: BreakOccurrence[];
  resumed: CompileRef[];
  /** They run eagerly, as Dynamo could not resume. */
  skipped: CompileRef[];
  rule: string;
  /** Those of its finding. `hints` are PyTorch's. */
  remedies: Remedy[];
  function: string | null;
  finding: Finding;
}

export interface BreakChanges {
  added: ChangedBreak[];
  removed: ChangedBreak[];
}

export interface ChangedRecompile {
  compile_id: string | null;
  function: string | null;
  causes: Cause[];
  compile: CompileRef;
  call_site: Frame | null;
  /** It holds PyTorch's reasons. */
  artifact: string | null;
  finding: Finding;
}

export interface RecompileChanges {
  added: ChangedRecompile[];
  removed: ChangedRecompile[];
}

export interface ChangedFailure {
  compile_id: string | null;
  type: string;
  message: string;
  function: string | null;
  finding: Finding;
}

export interface FailureChanges {
  added: ChangedFailure[];
  removed: ChangedFailure[];
}

export interface ChangedDivergence {
  kind: string;
  function: string | null;
  finding: Finding;
}

export interface DivergenceChanges {
  added: ChangedDivergence[];
  removed: ChangedDivergence[];
}

/** A side with no value has the default, or lacks the variable. */
export interface ValueChange {
  name: string;
  was: string | null;
  now: string | null;
}

export interface TimeChange {
  name: string;
  file: string | null;
  was: number;
  now: number;
}

/** Each list has the largest change first. */
export interface TimeChanges {
  was: number | null;
  now: number | null;
  functions: TimeChange[];
  phases: TimeChange[];
}

/** Of the FX graph cache. */
export interface CacheChanges {
  was: CacheCounts;
  now: CacheCounts;
  misses: CacheMiss[];
}

export interface CompileChange {
  was: CompileRef | null;
  now: CompileRef | null;
  changed: boolean;
  first_difference: string | null;
  was_cache: string | null;
  now_cache: string | null;
}

export interface RunDiff {
  verdict: string;
  /** A sentence for each kind of change but time. */
  changes: string[];
  roots: RootChanges;
  lesser: LesserChanges;
  breaks: BreakChanges;
  recompiles: RecompileChanges;
  failures: FailureChanges;
  divergences: DivergenceChanges;
  config: ValueChange[];
  versions: ValueChange[];
  variables: ValueChange[];
  time: TimeChanges;
  cache: CacheChanges;
  compiles: CompileChange[];
  /** If both sides have a profile. */
  runtime?: StepChange;
  notes: string[];
  schema?: 1;
}

/** How texts are compared. */
export interface DiffStyle {
  /** Keeps addresses, paths, hashes and generated names. */
  raw?: boolean;
  /** The lines to show around a change. By default 3. */
  context?: number;
}

/** Compares two compiles, stage by stage. */
export interface CompileDiffRequest {
  /** By default the counterpart on the earlier side; with no such side, the passes. */
  was?: string;
  now: string;
  /** Adds the `diff` of the first stage that differs, or of each pass. */
  diffs?: DiffStyle;
}

export interface DiffLine {
  line: number;
  text: string;
}

export interface LinePair {
  was: DiffLine | null;
  now: DiffLine | null;
  differs: boolean;
}

/** Equal lines that are far from any change. */
export interface SkippedLines {
  skipped: number;
}

export interface StageDiff {
  /** The version of this format, in which fields are only ever added. */
  schema: number;
  was: Artifact;
  now: Artifact;
  removed: number;
  added: number;
  rows: (LinePair | SkippedLines)[];
}

/** One product of the pipeline, by the names of its artifacts. */
export interface StagePair {
  name: string;
  stage: string;
  was: string | null;
  now: string | null;
  /** Null if one side lacks it. */
  differs: boolean | null;
  diff?: StageDiff;
}

export interface CompileDiff {
  was: CompileRef | null;
  now: CompileRef;
  stages: StagePair[];
  schema?: 1;
}

/** Compares two artifacts, line against line. */
export interface ArtifactDiffRequest {
  was: string;
  now: string;
  /** Keeps addresses, paths, hashes and generated names. */
  raw?: boolean;
  /** The lines to show around a change. By default 3. */
  context?: number;
}

export interface ArtifactDiff {
  was: Artifact;
  now: Artifact;
  removed: number;
  added: number;
  rows: (LinePair | SkippedLines)[];
  schema?: 1;
}

export interface Limits {
  breaks?: number;
  recompiles?: number;
  failures?: number;
  divergences?: number;
  errors?: number;
  compile_seconds?: number;
  /** With 0, a log that has none passes. */
  compiles?: number;
}

/** Holds a run to limits, and to a baseline or the `against` log. */
export interface CheckRequest {
  max?: Limits;
  /** The text of a stored one. */
  baseline?: string;
  /** Rules whose findings do not count, nor what follows from them. */
  ignore?: string[];
  /** Asks for `text`. */
  format?: "markdown" | "github" | "sarif";
  /** Where the repository was when the log was recorded. */
  root?: string;
}

/** One thing that a run is held to. */
export interface Check {
  name: string;
  passed: boolean;
  message: string;
  value: number | number | null;
  limit: number | number | null;
  /** Those that made it fail. */
  findings: Finding[];
}

export interface Checks {
  passed: boolean;
  verdict: string;
  checks: Check[];
  /** The roots of the checks' findings, worst first, each followed by those that it caused. */
  causes: Finding[];
  text?: string;
  /** Markdown, with the format `github`. */
  job_summary?: string;
  schema?: 1;
}

/** Gives the run as a baseline file. */
export interface BaselineRequest {
}

/** Tells what the log gives away. */
export interface PrivacyRequest {
  /** The user's own, to find in any case. */
  words?: string[];
}

/** Where an example first occurs. */
export interface PrivatePlace {
  example: string;
  file: string;
  line: number;
  target: Target;
  /** Its line in the target's text, if it has one. */
  lines: number | null;
}

/** One kind of thing that the log gives away. */
export interface PrivacyFinding {
  kind: string;
  title: string;
  /** Of occurrences. `distinct` counts their different values. */
  count: number;
  distinct: number;
  /** The first few. A credential is shown only in part. */
  examples: string[];
  places: PrivatePlace[];
  /** The lowest level that removes it. */
  removed_from: "identity" | "source" | "structure";
}

export interface PrivacyLevel {
  name: "identity" | "source" | "structure";
  removes: string;
  leaves: string;
}

export interface OwnWord {
  word: string;
  /** Of its occurrences in the original. None may mean a slip in it. */
  count: number;
}

export interface Privacy {
  /** Most sensitive first. Pseudonyms do not count. */
  findings: PrivacyFinding[];
  /** Lowest first. */
  levels: PrivacyLevel[];
  words: OwnWord[];
  schema?: 1;
}

export interface Replacement {
  kind: string;
  original: string;
  pseudonym: string;
}

/** Writes a redacted copy, then opens that as a receiver would and scans it. */
export interface RedactRequest {
  level: "identity" | "source" | "structure";
  /** The user's own, removed at every level and in any case. */
  words?: string[];
  /** Leaves out the two copies of each cache key in the timing events. */
  drop_bulk?: boolean;
  gzip?: boolean;
  /** Writes a file for each process. */
  by_process?: boolean;
  /** From an earlier redaction, to give the same pseudonyms. */
  mapping?: Replacement[];
  with_mapping?: boolean;
  with_report?: boolean;
}

export interface RedactedLine {
  kind: string;
  before: string;
  after: string;
}

export interface Redaction {
  level: "identity" | "source" | "structure";
  /** Written, after packing. */
  bytes: number;
  /** Of a GitHub issue. */
  attachment_limit: number;
  /** What `drop_bulk` would leave out, or did, before packing. */
  bulk_bytes: number;
  records: number;
  dropped_records: number;
  /** A few of each kind. They quote the original. */
  changes: RedactedLine[];
  leaves: string;
  /** For the owner alone. */
  mapping?: Replacement[];
  words: OwnWord[];
  /** What higher levels would remove from the copy, and whatever of this level's kinds a search of it finds: the original's private texts, and their parts. */
  remaining: PrivacyFinding[];
  /** This and the rest come from reading the copy alone. */
  fingerprint: string;
  /** With `with_report`, as is `report`. */
  summary?: Summary;
  /** The summary as Markdown, for `issue_text`. */
  report?: string;
  schema?: 1;
}

/** Counted from 1, with both ends. */
export interface LinkedLines {
  first: number;
  last: number;
}

/** Finds in a redacted copy the place that a link to its original names. The fields are the link's, with the copy's names in place of positions. */
export interface FollowLinkRequest {
  view: string;
  /** The copy has no such view, or nothing at the item's position. */
  is_missing?: boolean;
  /** Still a position, such as `@2`, among the original's files. */
  file?: string;
  compile?: string;
  artifact?: string;
  item?: string;
  tab?: string;
  row?: string;
  lines?: LinkedLines;
}

export interface FollowedLink {
  /** The link's artifact, item and row would select another thing or none. */
  is_lost: boolean;
  /** The copy's file that the lines are in. */
  file?: string;
  /** What is left of the linked lines. */
  lines?: LinkedLines;
  /** If nothing is, the first line that was kept after them. */
  next_line?: number;
  /** Null if the place is just what the link named. */
  note: string | null;
  schema?: 1;
}

/** Words a bug report about a redacted log. */
export interface IssueTextRequest {
  /** From the answer to `redact`, as are the next two. */
  report: string;
  fingerprint: string;
  level: "identity" | "source" | "structure";
  /** The name of the file, if it is attached. */
  attachment?: string;
  /** Or else the address of its gist. */
  gist?: string;
  /** Where the page is hosted. */
  viewer?: string;
}

export interface IssueText {
  text: string;
  /** It opens the log in the viewer. With no viewer, it is only a fragment. */
  link: string;
  schema?: 1;
}

/** Finds the id for `GET /gists/ID` in the address of a gist's page. */
export interface GistIdRequest {
  url: string;
}

export interface GistId {
  /** Null for any other address. */
  id: string | null;
  schema?: 1;
}

/** Takes a gzipped log, and gives the body of `POST /gists`. */
export interface GistPackRequest {
  fingerprint: string;
}

/** Takes the body of `GET /gists/ID`, and tells what to download. */
export interface GistFilesRequest {
}

/** The bodies of `urls`, joined in order, are the file. */
export interface GistFile {
  name: string;
  size: number;
  urls: string[];
}

export interface GistFiles {
  files: GistFile[];
  schema?: 1;
}

/** Takes the body of a response that failed, and explains it. */
export interface GistRefusalRequest {
  action: "create" | "read";
  /** 0 if no answer came to an upload. */
  status: number;
  /** Their names are in lower case. */
  headers: Record<string, string>;
  /** Seconds since 1970, to tell how long a rate limit lasts. */
  now: number;
  /** The size of an upload's body. */
  sent_bytes?: number;
  /** The user stopped the upload. */
  cancelled?: boolean;
}

export interface GistRefusal {
  message: string;
  schema?: 1;
}

/** Lists the rules, in the order in which they are tried. */
export interface RulesRequest {
}

/** One kind of problem. */
export interface RuleEntry {
  id: string;
  title: string;
  /** The usual one. */
  severity: "error" | "warning" | "info";
  /** Its remedy is applied to its example under a real PyTorch. */
  proved: boolean;
}

export interface Rules {
  rules: RuleEntry[];
  schema?: 1;
}

/** Gives the page of a rule. */
export interface ExplainRequest {
  rule: string;
}

/** A finding has those that fit it, with its own names for each `<name>`. */
export interface RuleRemedy {
  text: string;
  /** Python, with the names from the user's program. */
  code: string | null;
  effect: "safe" | "changes_behaviour" | "experimental";
  /** `line`: the code replaces the line at `user_place`. `start`: it goes after the program's imports. `by_hand`: the text says where. For the others it says so too, and `tlview fix` can do it. */
  placement: "by_hand" | "line" | "start" | "deleted" | "check" | "branch" | "deferred" | "own_function" | "function" | "outside" | "loop_body" | "option" | "model" | "wrapped" | "value";
  /** The edit as lines that begin with `-` or `+`, where the log has enough of the source. It has not been tried on the program. */
  diff?: string;
  /** The first release of PyTorch for which it is offered. */
  since: string | null;
}

export interface RulePage {
  id: string;
  title: string;
  /** The usual one. */
  severity: "error" | "warning" | "info";
  /** Its remedy is applied to its example under a real PyTorch. */
  proved: boolean;
  cause: string;
  remedies: RuleRemedy[];
  /** A diff from `before` to `after`. */
  example: string | null;
  /** A program with the problem. */
  before: string | null;
  after: string | null;
  why_not_proved: string | null;
  /** A sentence on those for which the advice holds. */
  releases: string;
  schema?: 1;
}

/** Lists the options of TORCH_LOGS, by topic. */
export interface OptionsRequest {
}

export interface GuideQuestion {
  question: string;
  setting: string;
  reading: string;
}

/** Real output, without the prefix of each line. */
export interface OptionSample {
  setting: string;
  text: string;
}

/** A name that TORCH_LOGS accepts. */
export interface LogOption {
  name: string;
  /** A component has a level. An artifact is on or off. */
  kind: "component" | "artifact";
  topic: string;
  summary: string;
  use: string;
  /** False for one that the latest release has dropped. */
  current: boolean;
  versions: string[];
  version_range: string;
  /** No component's level turns this artifact on. */
  only_by_name: boolean;
  /** The usual way to ask for it. `shell` is a command that does so. */
  setting: string;
  shell: string;
  sample: OptionSample | null;
  why_no_sample: string | null;
}

export interface Catalogue {
  versions_checked: string[];
  questions: GuideQuestion[];
  options: LogOption[];
  trace_advice: string[];
  notes: string[];
  schema?: 1;
}

/** Checks a value of TORCH_LOGS. */
export interface SettingRequest {
  text: string;
}

/** What stands between two commas. It has a meaning or a problem. */
export interface SettingPart {
  text: string;
  name: string;
  kind: "component" | "artifact" | "module" | null;
  level: "error" | "info" | "debug" | null;
  meaning: string | null;
  problem: string | null;
  suggestion: string | null;
}

export interface CheckedSetting {
  setting: string;
  valid: boolean;
  parts: SettingPart[];
  /** With every suggestion taken, if that makes it valid. */
  corrected: string | null;
  shell: string | null;
  python: string | null;
  version_range: string | null;
  /** Those that it names. */
  options: LogOption[];
  schema?: 1;
}

/** Words times and sizes, as every answer's sentences have them. */
export interface WordingRequest {
  seconds?: number[];
  bytes?: number[];
}

export interface Wording {
  seconds: string[];
  bytes: string[];
  schema?: 1;
}

export interface ListedLines {
  lines: (TextRow | FoldRow)[];
  page?: Page;
  schema?: 1;
}

export interface FoundLines {
  lines: FoundLine[];
  page?: Page;
  schema?: 1;
}

export interface MatchCounts {
  total: number;
  counts: MatchCount[];
  page?: Page;
  schema?: 1;
}

export interface ListedRecords {
  records: LogRecord[];
  page?: Page;
  schema?: 1;
}

/** Of one run of the program, over all its processes. */
export interface Measures {
  compiles: number;
  graph_breaks: number;
  recompiles: number;
  /** Those that Dynamo skipped or gave up. */
  eager_frames: number;
  /** The operations that ran in graphs. A matrix product counts ten, an optimizer's none. */
  work: number;
  compile_seconds: number | null;
  /** Null unless three steps compiled nothing. */
  step_seconds: number | null;
  succeeded: boolean;
}

/** One remedy, applied and run. */
export interface Trial {
  rule: string;
  outcome: "kept" | "failed" | "timed_out" | "finding_remains" | "worse" | "no_gain" | "less_compiled" | "slower" | "results_differ" | "not_comparable";
  reason: string;
  /** In the file as it was before any edit. */
  place: Frame | null;
  remedy: Remedy;
  /** What the edit changes besides. */
  notes: string[];
}

/** A remedy that could not be applied by machine to a finding that is left. */
export interface Untried {
  /** Its `id`. */
  finding: string;
  placement: "by_hand" | "line" | "start" | "deleted" | "check" | "branch" | "deferred" | "own_function" | "function" | "outside" | "loop_body" | "option" | "model" | "wrapped" | "value";
  reason: string;
}

/** What came of trying the remedies on a program. */
export interface Fix {
  /** One sentence. */
  verdict: string;
  before: Measures;
  /** With the patch. Without one, it is `before`. */
  after: Measures;
  /** In the order in which they ran. */
  trials: Trial[];
  /** A unified diff, with paths from the current directory. It may be empty. */
  patch: string;
  /** The patch was applied to the files. */
  written: boolean;
  /** False if results could not be compared. No remedy is then kept. */
  repeatable: boolean;
  /** What the patch changes in the program's behaviour. */
  changes: string[];
  /** What is left, with the lines of the patched files. */
  findings: Finding[];
  untried: Untried[];
  notes: string[];
  schema?: 1;
}

/** One execution of a program. What is not known of it is null. */
export interface ListedRun {
  id: string;
  state: "recording" | "finished" | "killed" | "unknown" | "found";
  /** In seconds since 1970. */
  time: number;
  command: string[] | null;
  working_directory: string | null;
  exit_status: number | null;
  paths: string[];
  bytes: number;
  findings: number | null;
  verdict: string | null;
}

export interface Runs {
  /** Newest first. */
  runs: ListedRun[];
  page?: Page;
  schema?: 1;
}

export interface RemovedRuns {
  removed: ListedRun[];
  schema?: 1;
}

export interface WrittenDigest {
  path: string;
  bytes: number;
  processes: number;
  schema?: 1;
}

export interface BugReport {
  level: "identity" | "source" | "structure";
  bytes: number;
  attachment_limit: number;
  fingerprint: string;
  file: string;
  link: string;
  issue_text: string;
  schema?: 1;
}

export interface SharedGist {
  level: "identity" | "source" | "structure";
  bytes: number;
  attachment_limit: number;
  fingerprint: string;
  gist: string;
  link: string;
  schema?: 1;
}

/** Why there is no answer. */
export interface ApiError {
  /** Worded for the user. Backticks enclose code. */
  message: string;
  code: "unreadable" | "bad_request" | "not_found" | "not_logged" | "too_large";
}

/** A value is worded in the first unit that it is below. The last one is a cap. */
export interface Unit {
  name: string;
  below: number;
  /** The number to show is the value times this, divided by `per`. */
  times: number;
  per: number;
  has_tenths: boolean;
  /** The unit in which the rest follows, if any. */
  sixtieth: string;
}

/** For each query: its request's fields, then its answer. */
export interface Queries {
  summary: [SummaryRequest & Scope, Summary];
  problems: [ProblemsRequest & Scope, Problems];
  contents: [ContentsRequest & Scope, Contents];
  markdown: [MarkdownRequest & Scope, Uint8Array<ArrayBuffer>];
  file_text: [FileTextRequest & Scope, Uint8Array<ArrayBuffer>];
  digest: [DigestRequest & Scope, Uint8Array<ArrayBuffer>];
  link_names: [LinkNamesRequest & Scope, LinkNames];
  roots: [RootsRequest & Scope, Roots];
  breaks: [BreaksRequest & Scope, Breaks];
  compiler_stack: [CompilerStackRequest & Scope, CompilerStack];
  recompiles: [RecompilesRequest & Scope, Recompiles];
  guard_counts: [GuardCountsRequest & Scope, GuardCounts];
  guards: [GuardsRequest & Scope, Guards];
  failures: [FailuresRequest & Scope, Failures];
  time: [TimeRequest & Scope, Time];
  timeline: [TimelineRequest & Scope, Timeline];
  trace_events: [TraceEventsRequest & Scope, Uint8Array<ArrayBuffer>];
  cache: [CacheRequest & Scope, Cache];
  shapes: [ShapesRequest & Scope, Shapes];
  export: [ExportRequest & Scope, Export];
  ranks: [RanksRequest & Scope, RankComparison];
  runtime: [RuntimeRequest & Scope, Runtime];
  compiles: [CompilesRequest & Scope, Compiles];
  compile: [CompileRequest & Scope, CompileDetail];
  pieces: [PiecesRequest & Scope, Pieces];
  provenance: [ProvenanceRequest & Scope, Provenance];
  provenance_strands: [ProvenanceStrandsRequest & Scope, TracedOutput];
  fx_graph: [FxGraphRequest & Scope, FxGraph];
  source_files: [SourceFilesRequest & Scope, SourceFiles];
  source: [SourceRequest & Scope, SourceText];
  environment: [EnvironmentRequest & Scope, Environment];
  comm: [CommRequest & Scope, Comm];
  comm_outline: [CommOutlineRequest & Scope, CommOutline];
  comm_icicle: [CommIcicleRequest & Scope, Icicle];
  comm_module: [CommModuleRequest & Scope, ModuleDetail];
  comm_operations: [CommOperationsRequest & Scope, Operations];
  comm_layout: [CommLayoutRequest & Scope, Layout];
  comm_differences: [CommDifferencesRequest & Scope, DumpComparison];
  comm_csv: [CommCsvRequest & Scope, Uint8Array<ArrayBuffer>];
  ops: [OpsRequest & Scope, Ops];
  op_stacks: [OpStacksRequest & Scope, OpStacks];
  op_flame: [OpFlameRequest & Scope, OpFlame];
  folded_stacks: [FoldedStacksRequest & Scope, Uint8Array<ArrayBuffer>];
  lazy_graphs: [LazyGraphsRequest & Scope, LazyGraphs];
  metrics: [MetricsRequest & Scope, Metrics];
  artifacts: [ArtifactsRequest & Scope, Artifacts];
  artifact: [ArtifactRequest & Scope, ArtifactDetail];
  payload: [PayloadRequest & Scope, Uint8Array<ArrayBuffer>];
  search: [SearchRequest & Scope, SearchSlice];
  records: [RecordsRequest & Scope, Records];
  record_kinds: [RecordKindsRequest & Scope, RecordKinds];
  record_at: [RecordAtRequest & Scope, RecordAt];
  lines: [LinesRequest & Scope, Lines];
  lines_text: [LinesTextRequest & Scope, Uint8Array<ArrayBuffer>];
  excerpt: [ExcerptRequest & Scope, Excerpt];
  diff: [DiffRequest & Scope, RunDiff];
  compile_diff: [CompileDiffRequest & Scope, CompileDiff];
  artifact_diff: [ArtifactDiffRequest & Scope, ArtifactDiff];
  check: [CheckRequest & Scope, Checks];
  baseline: [BaselineRequest & Scope, Uint8Array<ArrayBuffer>];
  privacy: [PrivacyRequest & Scope, Privacy];
  redact: [RedactRequest & Scope, Redaction];
  follow_link: [FollowLinkRequest & Scope, FollowedLink];
  issue_text: [IssueTextRequest, IssueText];
  gist_id: [GistIdRequest, GistId];
  gist_pack: [GistPackRequest, Uint8Array<ArrayBuffer>];
  gist_files: [GistFilesRequest, GistFiles];
  gist_refusal: [GistRefusalRequest, GistRefusal];
  rules: [RulesRequest, Rules];
  explain: [ExplainRequest, RulePage];
  options: [OptionsRequest, Catalogue];
  setting: [SettingRequest, CheckedSetting];
  wording: [WordingRequest, Wording];
}

/** Their answers are bytes, and not JSON. */
export const BYTE_QUERIES = ["markdown", "file_text", "digest", "trace_events", "comm_csv", "folded_stacks", "payload", "lines_text", "baseline", "gist_pack"] as const;

export const UNITS: Record<"seconds" | "bytes", [Unit, ...Unit[]]> =
  {"seconds": [{"name": "µs", "below": 0.00095, "times": 1000000.0, "per": 1.0, "has_tenths": false, "sixtieth": ""}, {"name": "ms", "below": 0.9995, "times": 1000.0, "per": 1.0, "has_tenths": false, "sixtieth": ""}, {"name": "s", "below": 59.95, "times": 1.0, "per": 1.0, "has_tenths": true, "sixtieth": ""}, {"name": "min", "below": 3599.5, "times": 1.0, "per": 60.0, "has_tenths": false, "sixtieth": "s"}, {"name": "h", "below": 1000000000000.0, "times": 1.0, "per": 3600.0, "has_tenths": false, "sixtieth": "min"}], "bytes": [{"name": "B", "below": 1000.0, "times": 1.0, "per": 1.0, "has_tenths": false, "sixtieth": ""}, {"name": "kB", "below": 999950.0, "times": 1.0, "per": 1000.0, "has_tenths": true, "sixtieth": ""}, {"name": "MB", "below": 999950000.0, "times": 1.0, "per": 1000000.0, "has_tenths": true, "sixtieth": ""}, {"name": "GB", "below": 999950000000.0, "times": 1.0, "per": 1000000000.0, "has_tenths": true, "sixtieth": ""}, {"name": "TB", "below": 2e+19, "times": 1.0, "per": 1000000000000.0, "has_tenths": true, "sixtieth": ""}]};
