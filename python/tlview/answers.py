"""The types of the answers, and of their arguments.

Generated from `tlview schema` by `npm run generate`. Do not edit.
"""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any, Literal, TypedDict

if sys.version_info >= (3, 11):
    from typing import NotRequired
elif TYPE_CHECKING:
    from typing_extensions import NotRequired


class RedactedCopy(TypedDict):
    """What the note at the end of a redacted copy says."""

    level: Literal["identity", "source", "structure"]
    original: str
    is_whole: bool
    message: str


class LogFile(TypedDict):
    name: str
    bytes: int
    lines: int
    digest: str | None
    is_console: bool


class LogProcess(TypedDict):
    label: str
    rank: int | None
    pid: int
    compiles: int
    has: list[Literal["compiles", "console", "modules", "ops", "lazy", "profile"]]


class Frame(TypedDict):
    """A line of source code: a frame of a stack, or the place that a finding points to."""

    file: str
    short_file: str
    line: int | None
    function: str | None
    code: str | None
    origin: Literal["user", "library", "torch"]
    symbol: NotRequired[str]


class Remedy(TypedDict):
    """One thing to do about a finding."""

    text: str
    code: str | None
    effect: Literal["safe", "changes_behaviour", "experimental"]
    placement: Literal["by_hand", "line", "start", "deleted", "check", "branch", "deferred", "own_function", "function", "outside", "loop_body", "option", "model", "wrapped", "value"]
    diff: NotRequired[str]


class Target(TypedDict):
    """Where the evidence is: a view of the page, and what to select in it."""

    view: str
    item: NotRequired[str]
    compile: NotRequired[str]
    artifact: NotRequired[str]


class Finding(TypedDict):
    """One thing that is wrong. In its sentences, backticks enclose code."""

    id: str
    kind: str
    rule: str
    severity: Literal["error", "warning", "info"]
    caused_by: str | None
    message: str
    place: Frame | None
    user_place: Frame | None
    next_step: str
    remedies: list[Remedy]
    seconds: float | None
    step_seconds: float | None
    count: int
    compile_ids: list[str]
    target: Target


class CompiledFunction(TypedDict):
    """What came of a function that the user compiled, with all it calls."""

    name: str
    compile: str
    graphs: int
    operations: int
    eager: list[str]
    message: str


class Counts(TypedDict):
    """Each is null for what was not logged."""

    compiles: int
    functions: int
    graph_breaks: int | None
    break_sites: int | None
    recompiles: int | None
    failures: int | None
    errors: int
    artifacts: int
    records: int


class Gap(TypedDict):
    """A question that the log was not recording, so that an empty list says nothing."""

    view: str
    message: str
    option: str | None


class LoggedLink(TypedDict):
    """An address that the program put in its log."""

    name: str
    url: str


class DumpedFile(TypedDict):
    """The artifact with the source of a file such as `<eval_with_key>.7`."""

    file: str
    process: str
    artifact: str


class Problem(TypedDict):
    """Something that is wrong with the log itself."""

    kind: str
    file: str
    line: int | None
    message: str


Page = TypedDict("Page", {
    "from": "int",
    "total": "int",
    "next": "int | None"
})


class Summary(TypedDict):
    format: Literal["torch_trace", "torch_logs", "comm_debug", "op_trace", "xla", "profile"]
    has: list[Literal["compiles", "console", "modules", "ops", "lazy", "profile"]]
    fingerprint: str
    redacted: NotRequired[RedactedCopy]
    files: list[LogFile]
    processes: list[LogProcess]
    torch_version: str | None
    verdict: str
    healthy: bool
    findings: list[Finding]
    compiled: list[CompiledFunction]
    counts: Counts
    compile_seconds: float | None
    compile_ids: list[str]
    has_digests: bool
    has_ops: bool
    has_export: bool
    has_pieces: bool
    empty_views: list[str]
    not_logged: list[Gap]
    notes: list[str]
    links: list[LoggedLink]
    dumped_files: list[DumpedFile]
    problems: list[Problem]
    problem_count: int
    page: NotRequired[Page]
    schema: NotRequired[Literal[1]]


class Problems(TypedDict):
    problems: list[Problem]
    problem_count: int
    schema: NotRequired[Literal[1]]


class Contents(TypedDict):
    files: list[LogFile]
    processes: list[LogProcess]
    schema: NotRequired[Literal[1]]


class LinkNames(TypedDict):
    names: list[str]
    is_whole: bool
    schema: NotRequired[Literal[1]]


class Root(TypedDict):
    """A finding that follows from no other."""

    rule: str
    severity: Literal["error", "warning", "info"]
    message: str
    user_place: Frame | None
    inside: Frame | None
    remedies: list[Remedy]
    leads_to: list[str]
    seconds: float | None
    step_seconds: float | None
    compiles: list[str]


class Roots(TypedDict):
    verdict: str
    healthy: bool
    findings: list[Root]
    torch_version: str | None
    counts: Counts
    compiled: list[str]
    processes: NotRequired[list[str]]
    notes: list[str]
    page: NotRequired[Page]
    schema: NotRequired[Literal[1]]


class CompileRef(TypedDict):
    key: str
    id: str | None
    process: str | None
    function: str | None
    function_inferred: bool
    title: str
    outcome: Literal["ok", "break", "empty", "skipped", "limit", "failed", "unfinished", "no_metrics"]
    seconds: float | None


class BreakOccurrence(TypedDict):
    compile: CompileRef
    artifact: str | None


class BreakSite(TypedDict):
    """Every graph break at one line for one reason."""

    id: str
    file: str | None
    line: int | None
    count: int
    reason: str
    compile_ids: list[str]
    seconds: float | None
    place: Frame | None
    inferred: bool
    explanation: str | None
    hints: list[str]
    context: str | None
    url: str | None
    user_stack: list[Frame]
    user_frame: Frame | None
    occurrences: list[BreakOccurrence]
    resumed: list[CompileRef]
    skipped: list[CompileRef]
    rule: str
    remedies: list[Remedy]


class Breaks(TypedDict):
    breaks: list[BreakSite]
    notes: list[str]
    page: NotRequired[Page]
    not_logged: NotRequired[Gap]
    schema: NotRequired[Literal[1]]


class CompilerStack(TypedDict):
    stack: list[Frame]
    schema: NotRequired[Literal[1]]


class Cause(TypedDict):
    """One thing that changed, however many earlier compiles it ruled out."""

    source: str | None
    kind: str
    was: str | None
    now: str | None
    dimension: int | None
    expression: str | None
    message: str
    remedy: str
    primary: bool
    inferred: bool
    place: Frame | None
    guard: str
    earlier_ids: list[str]


class Recompile(TypedDict):
    compile_id: str | None
    function: str | None
    causes: list[Cause]
    compile: CompileRef
    call_site: Frame | None
    artifact: str | None


class CauseGroup(TypedDict):
    """The recompiles that one remedy would stop."""

    id: str
    kind: str
    message: str
    remedy: str
    rule: str
    remedies: list[Remedy]
    severity: Literal["error", "warning", "info"]
    place: Frame | None
    user_place: Frame | None
    seconds: float | None
    recompiles: list[int]


class HistoryEntry(TypedDict):
    compile: CompileRef
    recompile: int | None


class FunctionHistory(TypedDict):
    """Every compile of a function that recompiled."""

    id: str
    title: str
    place: Frame | None
    process: str | None
    hit_limit: bool
    seconds: float | None
    history: list[HistoryEntry]


class ReasonCounts(TypedDict):
    """Of PyTorch's reasons, one for each earlier compile."""

    total: int
    understood: int


class Recompiles(TypedDict):
    recompiles: list[Recompile]
    count: int
    causes: list[CauseGroup]
    functions: list[FunctionHistory]
    reasons: ReasonCounts
    notes: list[str]
    page: NotRequired[Page]
    not_logged: NotRequired[Gap]
    schema: NotRequired[Literal[1]]


class GuardCount(TypedDict):
    compile: CompileRef
    checks: int | None
    latency_seconds: float | None


class GuardCounts(TypedDict):
    compiles: list[GuardCount]
    page: NotRequired[Page]
    not_logged: NotRequired[Gap]
    schema: NotRequired[Literal[1]]


class GuardNode(TypedDict):
    """A line of the tree. One with no `kind` is a value that deeper ones check."""

    depth: int
    kind: str | None
    text: str
    place: Frame | None
    line: int
    checks: int


class Guards(TypedDict):
    compile: CompileRef
    artifact: str | None
    latency_seconds: float | None
    checks: int
    nodes: list[GuardNode]
    page: NotRequired[Page]
    not_logged: NotRequired[Gap]
    schema: NotRequired[Literal[1]]


class RaisedFailure(TypedDict):
    """A compile that raised an error."""

    compile_id: str | None
    type: str
    message: str
    compile: CompileRef


class Incident(TypedDict):
    """A compile that made no code that runs. Its outcome says in which way."""

    id: str
    compile: CompileRef
    summary: str
    next_step: str
    rule: str
    remedies: list[Remedy]
    severity: Literal["error", "warning", "info"]
    type: str | None
    message: str | None
    place: Frame | None
    phases: list[str]
    user_stack: list[Frame]
    compiler_stack: list[Frame]
    artifact: str | None
    repro: str | None
    graph: str | None
    related: Target | None


class Printed(TypedDict):
    """An error or a warning that is no failed compile's."""

    finding: Finding
    type: str | None
    text: str
    file: str
    line: int
    ranks: list[int]
    user_stack: list[Frame]


class Failures(TypedDict):
    """A page is of the incidents, and the other lists have only their compiles."""

    failures: list[RaisedFailure]
    unfinished: list[str]
    incidents: list[Incident]
    printed: list[Printed]
    page: NotRequired[Page]
    not_logged: NotRequired[Gap]
    schema: NotRequired[Literal[1]]


class FunctionTime(TypedDict):
    title: str
    place: Frame | None
    compiles: list[CompileRef]
    seconds: float
    forward_seconds: float
    backward_seconds: float


class PhaseTime(TypedDict):
    name: str
    description: str
    seconds: float
    forward_seconds: float
    backward_seconds: float


class PassTime(TypedDict):
    """A timed step's own time, without the steps inside it."""

    name: str
    phase: str
    count: int
    seconds: float
    forward_seconds: float
    backward_seconds: float


class Time(TypedDict):
    """Each list is costliest first. Functions and phases both add up to `seconds`."""

    seconds: float
    forward_seconds: float
    backward_seconds: float
    functions: list[FunctionTime]
    phases: list[PhaseTime]
    passes: list[PassTime]
    spans: int
    notes: list[str]
    not_logged: NotRequired[Gap]
    schema: NotRequired[Literal[1]]


class Bar(TypedDict):
    """A bar of the flame chart. Times are since the process's first span."""

    depth: int
    start: float
    end: float
    name: str
    phase: str
    compile: str | None
    title: str | None
    count: int
    unfinished: bool


class Timeline(TypedDict):
    process: str
    seconds: float
    depth: int
    phases: list[str]
    start: float
    end: float
    bars: list[Bar]
    schema: NotRequired[Literal[1]]


class CacheCounts(TypedDict):
    hit: int
    miss: int
    bypass: int


class CacheUse(TypedDict):
    name: str
    title: str
    hit: int
    miss: int
    bypass: int
    seconds_saved: float | None


class KeyDifference(TypedDict):
    name: str
    was: str | None
    now: str | None
    component: str


class CacheMiss(TypedDict):
    compile_id: str | None
    differences: list[KeyDifference]
    compile: CompileRef | None
    cache: str
    backward: bool
    message: str
    compared_with: CompileRef | None
    seconds: float | None
    artifact: str


class CacheBypass(TypedDict):
    cache: str
    reason: str
    compiles: list[CompileRef]
    artifact: str


class Cache(TypedDict):
    fx_graph: CacheCounts
    aot_autograd: CacheCounts
    caches: list[CacheUse]
    misses: list[CacheMiss]
    other_misses: list[CacheMiss]
    bypasses: list[CacheBypass]
    notes: list[str]
    page: NotRequired[Page]
    not_logged: NotRequired[Gap]
    schema: NotRequired[Literal[1]]


class ShapeGuard(TypedDict):
    expression: str
    readable: str
    place: Frame | None


class FixedValue(TypedDict):
    value: str
    place: Frame | None


class ShapeSymbol(TypedDict):
    symbol: str
    source: str | None
    example: str | None
    range: str
    place: Frame | None
    guards: list[ShapeGuard]
    specialised: FixedValue | None


class CompileShapes(TypedDict):
    compile: CompileRef | None
    symbols: list[ShapeSymbol]


class Specialization(TypedDict):
    compile_id: str | None
    symbol: str
    source: str | None
    value: str
    file: str | None
    line: int | None


class DataDependence(TypedDict):
    """A condition that could not be decided, as it depends on data."""

    compile: CompileRef | None
    expression: str
    assumed: str | None
    place: Frame | None
    next_step: str


class Shapes(TypedDict):
    compiles: list[CompileShapes]
    specializations: list[Specialization]
    data_dependent: list[DataDependence]
    notes: list[str]
    page: NotRequired[Page]
    not_logged: NotRequired[Gap]
    schema: NotRequired[Literal[1]]


class Binding(TypedDict):
    name: str
    value: str


class ExpressionStep(TypedDict):
    depth: int
    result: str
    method: str | None
    arguments: list[str]
    place: Frame | None
    user_stack: NotRequired[list[Frame]]
    stack: NotRequired[list[Frame]]


class ExportIssue(TypedDict):
    """Something that keeps an exported program from suiting every input."""

    id: str
    type: str
    severity: Literal["error", "warning", "info"]
    expression: str | None
    op: str | None
    assumed: str | None
    mismatch: str | None
    reason: str
    next_step: str
    count: int
    place: Frame | None
    locals: NotRequired[list[Binding]]
    symbols: NotRequired[list[Binding]]
    tree_size: NotRequired[int]
    tree: NotRequired[list[ExpressionStep]]
    user_stack: NotRequired[list[Frame]]
    stack: NotRequired[list[Frame]]


class Export(TypedDict):
    verdict: str
    issues: list[ExportIssue]
    programs: list[str]
    notes: list[str]
    page: NotRequired[Page]
    schema: NotRequired[Literal[1]]


class Divergence(TypedDict):
    """The first point at which some ranks differ from the rest in one respect."""

    kind: str
    severity: Literal["error", "warning", "info"]
    ranks: list[int]
    title: str
    reference: str
    has_majority: bool
    compile_id: str | None
    compile: CompileRef | None
    place: Frame | None
    row: int | None
    message: str
    cause: str | None
    position: int
    skipped: int
    theirs: list[str]
    others: list[str]
    later: int
    may_hang: bool
    warning: str | None
    next_step: str


class ParityFault(TypedDict):
    """Generated code that lacks waits or departs from its schedule."""

    ranks: list[int]
    compile_id: str | None
    offset: int
    missing_waits: int
    message: str


class Straggler(TypedDict):
    rank: int
    seconds: float
    measure: Literal["compile", "estimate"]
    median_seconds: float
    message: str


class RankTime(TypedDict):
    rank: int
    seconds: float


class Estimate(TypedDict):
    """How long Inductor expects a compile's graphs to run."""

    fastest: RankTime
    slowest: RankTime


class CompileRow(TypedDict):
    """One compile, on each rank that made it."""

    key: str
    title: str
    place: Frame | None
    estimate: Estimate | None


class RankCell(TypedDict):
    compile: CompileRef
    cache: list[str]
    collectives: list[str]
    missing_waits: int


class RankGroup(TypedDict):
    """Ranks that differ in nothing but time."""

    ranks: list[int]
    title: str
    compiles: NotRequired[list[RankCell | None]]


class RankComparison(TypedDict):
    verdict: str
    ranks: list[int]
    has_majority: bool
    divergences: list[Divergence]
    parity: list[ParityFault]
    stragglers: list[Straggler]
    rows: list[CompileRow]
    groups: list[RankGroup]
    run: int
    runs: int
    notes: list[str]
    page: NotRequired[Page]
    schema: NotRequired[Literal[1]]


class StepCost(TypedDict):
    """One thing that time went on. Its times are means over the steps."""

    title: str
    compile: CompileRef | None
    place: Frame | None
    host_seconds: float
    gpu_seconds: float | None


class StepShare(TypedDict):
    """One part of a step, as a mean. No moment is in two."""

    part: Literal["graphs", "after_breaks", "eager_frames", "guards", "compiling", "rest"]
    title: str
    host_seconds: float
    gpu_seconds: float | None
    costs: list[StepCost]


class RegionTime(TypedDict):
    """The runs of one compiled frame, over the whole profile."""

    compile_id: str | None
    calls: int
    seconds: float
    eager_seconds: float
    backward_seconds: float | None
    gpu_seconds: float | None
    compile: CompileRef | None
    place: Frame | None


class KernelRow(TypedDict):
    """The runs of a GPU's kernel, or else of an operator, over the profile."""

    name: str
    calls: int
    seconds: float
    place: Frame | None
    kind: Literal["generated", "unnamed", "library", "fallback", "custom", "eager", "communication", "other"]
    backward: bool
    ops: list[str]
    sources: list[Frame]
    compile: CompileRef | None


class StepLoss(TypedDict):
    """A place where compiling did not help. Its times are of each step."""

    title: str
    place: Frame | None
    seconds: float
    eager_seconds: float


class StepChange(TypedDict):
    """How a step compares with one of another profile."""

    verdict: str
    outcome: Literal["faster", "slower", "unclear"]
    against_eager: bool
    step_seconds: float
    other_step_seconds: float
    losses: list[StepLoss]


class Runtime(TypedDict):
    verdict: str
    file: str
    joined: bool
    steps: int
    step_seconds: float
    seconds: float
    gpu_busy_seconds: float | None
    gpu_idle_share: float | None
    parts: list[StepShare]
    findings: list[Finding]
    regions: list[RegionTime]
    kernels: list[KernelRow]
    against: NotRequired[StepChange]
    notes: list[str]
    page: NotRequired[Page]
    schema: NotRequired[Literal[1]]


class ListedCompile(TypedDict):
    key: str
    id: str | None
    process: str | None
    function: str | None
    function_inferred: bool
    title: str
    outcome: Literal["ok", "break", "empty", "skipped", "limit", "failed", "unfinished", "no_metrics"]
    seconds: float | None
    place: Frame | None
    links: list[LoggedLink]


class StackNode(TypedDict):
    """A run of frames with no branch in it."""

    depth: int
    frames: list[Frame]
    compiles: list[int]


class Compiles(TypedDict):
    compiles: list[ListedCompile]
    tree: list[StackNode]
    page: NotRequired[Page]
    not_logged: NotRequired[Gap]
    schema: NotRequired[Literal[1]]


class PieceRef(TypedDict):
    id: str
    title: str


class Artifact(TypedDict):
    """A payload of the log: a graph, generated code, guards or the like."""

    name: str
    kind: str
    compile_id: str | None
    compile: str | None
    attempt: int | None
    size: int
    stage: str
    description: str | None
    language: Literal["python", "cpp", "json", "guards", "text"]
    is_graph: bool
    file: str
    line: int
    piece: NotRequired[PieceRef]


class Attempt(TypedDict):
    number: int
    label: str
    restart_reasons: list[str]
    artifacts: list[Artifact]


class TensorInput(TypedDict):
    source: str
    dtype: str
    device: str
    size: list[str]
    stride: list[str]
    requires_grad: bool
    is_parameter: bool


class Highlight(TypedDict):
    """A metric that is worth a glance, worded and formatted."""

    label: str
    value: str


class MetricsRecord(TypedDict):
    kind: str
    fields: list[Binding]


class CompileDetail(TypedDict):
    key: str
    id: str | None
    process: str | None
    function: str | None
    function_inferred: bool
    title: str
    outcome: Literal["ok", "break", "empty", "skipped", "limit", "failed", "unfinished", "no_metrics"]
    seconds: float | None
    place: Frame | None
    links: list[LoggedLink]
    message: str
    stack: list[Frame]
    attempts: list[Attempt]
    inputs: list[TensorInput]
    highlights: list[Highlight]
    metrics: list[MetricsRecord]
    findings: list[Finding]
    siblings: list[CompileRef]
    schema: NotRequired[Literal[1]]


class PieceVariant(TypedDict):
    """vLLM compiles a piece for each range. Others have one, with none."""

    range: str | None
    first_size: int | None
    last_size: int | None
    artifacts: list[Artifact]


class Piece(TypedDict):
    """A part of a graph that was compiled apart from the rest."""

    id: str
    name: str
    splitter: Literal["vllm", "ddp", "regional"]
    model: str | None
    compile: CompileRef | None
    variants: list[PieceVariant]


class Pieces(TypedDict):
    pieces: list[Piece]
    page: NotRequired[Page]
    schema: NotRequired[Literal[1]]


class Kernel(TypedDict):
    name: str
    handle: int | None
    calls: list[int]
    definition: int | None
    ops: list[str]
    nodes: list[str]
    sources: list[Frame]


ListedOutput = TypedDict("ListedOutput", {
    "compile": "CompileRef | None",
    "pass": "str | None",
    "language": "Literal[\"python\", \"cpp\"]",
    "pre_grad": "str | None",
    "post_grad": "str | None",
    "code": "str",
    "has_node_map": "NotRequired[bool]",
    "kernels": "NotRequired[list[Kernel]]",
    "notes": "NotRequired[list[str]]"
})


class Provenance(TypedDict):
    outputs: list[ListedOutput]
    notes: list[str]
    page: NotRequired[Page]
    schema: NotRequired[Literal[1]]


class Strand(TypedDict):
    """One computation as each stage has it, in lines of the artifacts."""

    source: list[int]
    pre_grad: list[int]
    post_grad: list[int]
    code: list[int]


TracedOutput = TypedDict("TracedOutput", {
    "compile": "CompileRef | None",
    "pass": "str | None",
    "language": "Literal[\"python\", \"cpp\"]",
    "pre_grad": "str | None",
    "post_grad": "str | None",
    "code": "str",
    "has_node_map": "bool",
    "kernels": "list[Kernel]",
    "notes": "list[str]",
    "sources": "list[Frame]",
    "strands": "list[Strand]",
    "schema": "NotRequired[Literal[1]]"
})


class FxNode(TypedDict):
    kind: Literal["input", "attribute", "call", "output"]
    name: str
    op: str | None
    parameter: str | None
    shape: str | None
    type: str | None
    line: int
    inputs: list[int]
    place: Frame | None
    group: int


class FxGroup(TypedDict):
    kind: Literal["module", "source_line", "stretch"]
    label: str
    parent: int | None


class FxGraph(TypedDict):
    name: str
    parts: list[str]
    part: int
    nodes: list[FxNode]
    groups: list[FxGroup]
    schema: NotRequired[Literal[1]]


class SourceFile(TypedDict):
    file: str
    short_file: str
    origin: Literal["user", "library", "torch"]
    quoted_lines: int
    annotations: int


class SourceFiles(TypedDict):
    files: list[SourceFile]
    page: NotRequired[Page]
    schema: NotRequired[Literal[1]]


class Annotation(TypedDict):
    kind: Literal["compile", "graph_break", "recompile", "specialization", "failure", "run_time"]
    message: str
    seconds: float | None
    target: Target


class SourceLine(TypedDict):
    line: int
    code: str | None
    quoted: bool
    annotations: list[Annotation]


class SourceText(TypedDict):
    file: str
    short_file: str
    origin: Literal["user", "library", "torch"]
    quoted_lines: int
    annotations: int
    lines: list[SourceLine]
    mismatches: list[int]
    page: NotRequired[Page]
    schema: NotRequired[Literal[1]]


class SettingChange(TypedDict):
    """Another value of a setting, and the first compile that saw it."""

    value: str
    compile: CompileRef


class Setting(TypedDict):
    name: str
    value: str
    overridden: bool
    changes: list[SettingChange]


class Config(TypedDict):
    name: str
    settings: list[Setting]


class CudagraphSkip(TypedDict):
    reason: str
    place: Frame | None
    compiles: list[CompileRef]


class Environment(TypedDict):
    versions: list[Binding]
    configs: list[Config]
    variables: list[Binding]
    cudagraph_skips: list[CudagraphSkip]
    notes: list[str]
    not_logged: NotRequired[Gap]
    schema: NotRequired[Literal[1]]


class OutlineChoice(TypedDict):
    """Which rows of the tree of modules to show."""

    filter: NotRequired[str]
    collective: NotRequired[str]
    toggled: NotRequired[list[str]]
    unfolded: NotRequired[list[str]]
    all_open: NotRequired[bool]
    all_unfolded: NotRequired[bool]
    reveal: NotRequired[str]


class PassCounts(TypedDict):
    """How often each collective ran, by PyTorch's name for it."""

    forward: dict[str, int]
    backward: dict[str, int]
    checkpointing: dict[str, int] | None
    total: int


class CollectiveSource(TypedDict):
    """Modules whose names differ only in numbers, and their own counts."""

    pattern: str
    fqn: str
    modules: int
    forward: dict[str, int]
    backward: dict[str, int]
    checkpointing: dict[str, int] | None
    total: int


class ListedDump(TypedDict):
    label: str
    rank: int | None
    file: str
    noise_level: int
    modules: int
    collectives: dict[str, int]
    passes: PassCounts


class LayerFold(TypedDict):
    """Identical layers."""

    title: str
    first: str
    count: int


class Module(TypedDict):
    """Its counts include its descendants'."""

    fqn: str
    forward: dict[str, int]
    backward: dict[str, int]
    checkpointing: dict[str, int] | None
    total: int
    own: PassCounts
    name: str
    type: str | None
    parent: str | None
    depth: int
    fold: LayerFold | None
    odd: str | None


class DumpColumn(TypedDict):
    """Dumps that agree."""

    labels: list[str]
    passes: PassCounts


class Parameter(TypedDict):
    name: str
    placements: str


class DumpCell(TypedDict):
    fqn: str
    own: PassCounts
    parameters: list[Parameter]


class DumpDifference(TypedDict):
    fqn: str
    modules: int
    in_collectives: bool
    in_placements: bool
    cells: list[DumpCell | None]


class DumpComparison(TypedDict):
    columns: list[DumpColumn]
    total: int
    modules: int
    differences: list[DumpDifference]
    page: NotRequired[Page]
    schema: NotRequired[Literal[1]]


class OutlineRow(TypedDict):
    fqn: str
    forward: dict[str, int]
    backward: dict[str, int]
    checkpointing: dict[str, int] | None
    total: int
    own: PassCounts
    name: str
    type: str | None
    parent: str | None
    depth: int
    fold: LayerFold | None
    odd: str | None
    is_folded: bool
    has_children: bool
    is_open: bool


class Comm(TypedDict):
    verdict: str
    collectives: dict[str, int]
    passes: PassCounts
    noise_level: int
    sources: list[CollectiveSource]
    dumps: list[ListedDump]
    notes: list[str]
    modules: NotRequired[list[Module]]
    comparison: NotRequired[DumpComparison]
    outline: NotRequired[list[OutlineRow]]
    page: NotRequired[Page]
    schema: NotRequired[Literal[1]]


class CommOutline(TypedDict):
    position: int | None
    toggled: list[str]
    unfolded: list[str]
    rows: list[OutlineRow]
    page: Page
    schema: NotRequired[Literal[1]]


class IcicleCell(TypedDict):
    fqn: str
    name: str
    depth: int
    start: int
    weight: int
    merged: int
    is_odd: bool


class Icicle(TypedDict):
    cells: list[IcicleCell]
    schema: NotRequired[Literal[1]]


class ModuleParameter(TypedDict):
    name: str
    placements: str
    mesh: str | None


class Operand(TypedDict):
    shape: str
    sizes: list[int]
    placements: str


class Operation(TypedDict):
    name: str
    operands: list[Operand]
    mesh: str | None


CountedCause = TypedDict("CountedCause", {
    "collective": "str",
    "operation": "Operation | None",
    "from": "str | None",
    "to": "str | None",
    "message": "str",
    "inferred": "bool",
    "pass": "Literal[\"forward\", \"backward\", \"checkpointing\"]",
    "count": "int"
})


CollectiveCause = TypedDict("CollectiveCause", {
    "collective": "str",
    "operation": "Operation | None",
    "from": "str | None",
    "to": "str | None",
    "message": "str",
    "inferred": "bool"
})


class ListedOperation(TypedDict):
    name: str
    operands: list[Operand]
    mesh: str | None
    position: int
    cause: CollectiveCause | None


class ModuleDetail(TypedDict):
    fqn: str
    forward: dict[str, int]
    backward: dict[str, int]
    checkpointing: dict[str, int] | None
    total: int
    own: PassCounts
    name: str
    type: str | None
    parent: str | None
    depth: int
    fold: LayerFold | None
    odd: str | None
    file: str
    line: int
    parameters: list[ModuleParameter]
    causes: list[CountedCause]
    operations: NotRequired[dict[str, list[ListedOperation]]]
    schema: NotRequired[Literal[1]]


class Operations(TypedDict):
    operations: list[ListedOperation]
    page: Page
    schema: NotRequired[Literal[1]]


class MeshDimension(TypedDict):
    """One of unknown size is drawn two wide."""

    name: str | None
    size: int | None


class Cut(TypedDict):
    """One of `count` equal pieces along a dimension of the tensor."""

    dimension: int
    index: int
    count: int


class MeshDevice(TypedDict):
    coordinates: list[int]
    cuts: list[Cut]
    slice: str | None


class Layout(TypedDict):
    mesh: list[MeshDimension]
    device: str | None
    sentences: list[str]
    is_partial: bool
    devices: list[MeshDevice]
    schema: NotRequired[Literal[1]]


Paging = TypedDict("Paging", {
    "from": "NotRequired[int]",
    "limit": "NotRequired[int]"
})


class CppCaller(TypedDict):
    """A C++ function that is responsible for calls."""

    function: str
    symbol: str
    count: int


class CallingLine(TypedDict):
    id: str
    place: Frame | None
    count: int
    python: int
    cpp: int
    unknown: int
    callers: list[CppCaller]


class Op(TypedDict):
    name: str
    count: int
    source: Literal["calls", "counter", "graphs"]
    is_fallback: bool
    python: int
    cpp: int
    unknown: int
    line_count: int
    lines: NotRequired[list[CallingLine]]


class ForcingLine(TypedDict):
    """A line that made the device run what had been traced so far."""

    place: Frame | None
    cause: str | None
    is_cause_inferred: bool
    reads_value: bool
    compiles: int
    executions: int
    graphs: int


class Change(TypedDict):
    was: str
    now: str


class OpChange(TypedDict):
    op: str
    added: int


class GraphDifference(TypedDict):
    """Why a graph was compiled although an earlier one from its line was."""

    shapes: list[Change]
    ops: list[OpChange]
    attributes: Change | None
    message: str


class GraphRun(TypedDict):
    """A compile or an execution of a graph."""

    index: int
    forced_by: int
    place: Frame | None
    cause: str | None
    is_compile: bool
    is_execution: bool
    is_unexpected: bool
    repeat_of: int | None
    previous: int | None
    difference: GraphDifference | None
    name: str | None
    hash: str | None
    inputs: int | None
    outputs: int | None
    nodes: int | None
    sizes: list[Binding]
    stack: list[Frame]
    artifact: str | None
    file: str
    line: int


class LazyGraphs(TypedDict):
    lines: list[ForcingLine]
    total: int
    runs: list[GraphRun]
    page: NotRequired[Page]
    schema: NotRequired[Literal[1]]


class MetricsReport(TypedDict):
    number: int
    step: int | None
    line: int


class Metric(TypedDict):
    """Its values are totals since the program began."""

    name: str
    values: list[float | None]
    sample_counts: list[int | None]
    unit: Literal["count", "bytes", "seconds"]
    value: float | None
    samples: int | None
    percentiles: str | None
    values_per_step: list[float | None]
    samples_per_step: list[float | None]


class Metrics(TypedDict):
    reports: list[MetricsReport]
    metrics: list[Metric]
    remarks: list[str]
    schema: NotRequired[Literal[1]]


class ValueCount(TypedDict):
    value: str
    count: int


class Commonest(TypedDict):
    distinct: int
    values: list[ValueCount]


class StackFrame(TypedDict):
    file: str
    short_file: str
    line: int | None
    function: str | None
    code: str | None
    origin: Literal["user", "library", "torch"]
    symbol: NotRequired[str]
    is_folded: bool
    is_caller: bool


class MergedStack(TypedDict):
    """The calls that came by one way."""

    count: int
    language: Literal["python", "cpp", "unknown"]
    caller: str | None
    is_backward: bool
    error: str | None
    line: int
    shapes: Commonest
    devices: Commonest
    threads: Commonest
    stack: list[StackFrame]


class Ops(TypedDict):
    verdict: str
    ops: list[Op]
    notes: list[str]
    graphs: NotRequired[LazyGraphs]
    metrics: NotRequired[Metrics]
    stacks: NotRequired[list[MergedStack]]
    page: NotRequired[Page]
    schema: NotRequired[Literal[1]]


class OpStacks(TypedDict):
    stacks: list[MergedStack]
    page: Page
    schema: NotRequired[Literal[1]]


class FlameBar(TypedDict):
    """Those above the root span the whole width."""

    id: int
    label: str
    depth: int
    start: int
    count: int
    frame: int | None


class OpFlame(TypedDict):
    root: int
    bars: list[FlameBar]
    frames: list[Frame]
    schema: NotRequired[Literal[1]]


class Artifacts(TypedDict):
    artifacts: list[Artifact]
    page: NotRequired[Page]
    not_logged: NotRequired[Gap]
    schema: NotRequired[Literal[1]]


class ArtifactDetail(TypedDict):
    name: str
    kind: str
    compile_id: str | None
    compile: str | None
    attempt: int | None
    size: int
    stage: str
    description: str | None
    language: Literal["python", "cpp", "json", "guards", "text"]
    is_graph: bool
    file: str
    line: int
    piece: NotRequired[PieceRef]
    checksum: Literal["ok", "wrong", "none"]
    text: NotRequired[str]
    schema: NotRequired[Literal[1]]


FileSpan = TypedDict("FileSpan", {
    "file": "int",
    "from": "int",
    "size": "int"
})


class FoundLine(TypedDict):
    name: str
    line: int
    is_match: bool
    compile: str | None
    in_file: NotRequired[FileSpan]
    parts: NotRequired[list[str]]
    text: NotRequired[str]


class MatchCount(TypedDict):
    name: str
    count: int


class SearchSlice(TypedDict):
    """Its page counts the rows from the cursor to the end of the slice."""

    rows: list[FoundLine]
    counts: list[MatchCount]
    done: int
    total: int
    next: list[int] | None
    page: NotRequired[Page]
    schema: NotRequired[Literal[1]]


class LogRecord(TypedDict):
    position: int
    file: str
    line: int
    time: str | None
    rank: int | None
    pid: int
    kind: str
    name: str
    compile_id: str | None
    compile: str | None
    attempt: int | None
    artifact: str | None
    parts: NotRequired[list[str]]
    text: NotRequired[str]
    data: NotRequired[Any]
    payload: NotRequired[str | None]


class Records(TypedDict):
    records: list[LogRecord]
    positions: list[int]
    page: Page
    schema: NotRequired[Literal[1]]


class KindCount(TypedDict):
    kind: str
    count: int


class RecordKinds(TypedDict):
    kinds: list[KindCount]
    page: NotRequired[Page]
    schema: NotRequired[Literal[1]]


class RecordAt(TypedDict):
    position: int | None
    in_payload: bool
    schema: NotRequired[Literal[1]]


class FacetChoices(TypedDict):
    """Each is a list with commas, in which `-name` leaves a value out."""

    rank: NotRequired[str]
    level: NotRequired[str]
    component: NotRequired[str]
    artifact: NotRequired[str]
    compile: NotRequired[str]


class FacetValue(TypedDict):
    value: str
    lines: int


class FacetCounts(TypedDict):
    values: list[FacetValue]
    unlisted: int


class Facets(TypedDict):
    rank: FacetCounts
    level: FacetCounts
    component: FacetCounts
    artifact: FacetCounts
    compile: FacetCounts


class Fold(TypedDict):
    """It runs from its row's `line` to `last`."""

    open: bool
    last: int


class TextRow(TypedDict):
    line: int
    fold: NotRequired[Fold]
    rank: int | None
    starts: bool
    time: str | None
    level: str | None
    component: str
    origin: str | None
    artifact: str | None
    compile_id: str | None
    compile: str | None
    text: str
    whole_bytes: NotRequired[int]
    parts: NotRequired[list[str]]
    file: NotRequired[str]


class FoldRow(TypedDict):
    """Stands for `more` lines of a message, or for its `repeats`."""

    line: int
    fold: Fold
    rank: int | None
    more: NotRequired[int]
    repeats: NotRequired[int]
    file: NotRequired[str]


class Lines(TypedDict):
    """Its counts, and its page's total, are of what has been scanned."""

    file: str
    files: int
    complete: bool
    scanned_bytes: int
    bytes: int
    lines: int
    listed_lines: int
    matching_lines: int
    row_of_line: int | None
    facets: NotRequired[Facets]
    rows: list[TextRow | FoldRow]
    page: Page
    schema: NotRequired[Literal[1]]


class Excerpt(TypedDict):
    name: str
    description: str | None
    lines: list[str]
    page: NotRequired[Page]
    schema: NotRequired[Literal[1]]


class RootChanges(TypedDict):
    """The root causes above `info`, worst first."""

    fixed: list[Finding]
    added: list[Finding]
    remaining: list[Finding]


class LesserChanges(TypedDict):
    """What came or went without making or ending one of those."""

    fixed: list[Finding]
    added: list[Finding]


class ChangedBreak(TypedDict):
    id: str
    file: str | None
    line: int | None
    count: int
    reason: str
    compile_ids: list[str]
    seconds: float | None
    place: Frame | None
    inferred: bool
    explanation: str | None
    hints: list[str]
    context: str | None
    url: str | None
    user_stack: list[Frame]
    user_frame: Frame | None
    occurrences: list[BreakOccurrence]
    resumed: list[CompileRef]
    skipped: list[CompileRef]
    rule: str
    remedies: list[Remedy]
    function: str | None
    finding: Finding


class BreakChanges(TypedDict):
    added: list[ChangedBreak]
    removed: list[ChangedBreak]


class ChangedRecompile(TypedDict):
    compile_id: str | None
    function: str | None
    causes: list[Cause]
    compile: CompileRef
    call_site: Frame | None
    artifact: str | None
    finding: Finding


class RecompileChanges(TypedDict):
    added: list[ChangedRecompile]
    removed: list[ChangedRecompile]


class ChangedFailure(TypedDict):
    compile_id: str | None
    type: str
    message: str
    function: str | None
    finding: Finding


class FailureChanges(TypedDict):
    added: list[ChangedFailure]
    removed: list[ChangedFailure]


class ChangedDivergence(TypedDict):
    kind: str
    function: str | None
    finding: Finding


class DivergenceChanges(TypedDict):
    added: list[ChangedDivergence]
    removed: list[ChangedDivergence]


class ValueChange(TypedDict):
    """A side with no value has the default, or lacks the variable."""

    name: str
    was: str | None
    now: str | None


class TimeChange(TypedDict):
    name: str
    file: str | None
    was: float
    now: float


class TimeChanges(TypedDict):
    """Each list has the largest change first."""

    was: float | None
    now: float | None
    functions: list[TimeChange]
    phases: list[TimeChange]


class CacheChanges(TypedDict):
    """Of the FX graph cache."""

    was: CacheCounts
    now: CacheCounts
    misses: list[CacheMiss]


class CompileChange(TypedDict):
    was: CompileRef | None
    now: CompileRef | None
    changed: bool
    first_difference: str | None
    was_cache: str | None
    now_cache: str | None


class RunDiff(TypedDict):
    verdict: str
    changes: list[str]
    roots: RootChanges
    lesser: LesserChanges
    breaks: BreakChanges
    recompiles: RecompileChanges
    failures: FailureChanges
    divergences: DivergenceChanges
    config: list[ValueChange]
    versions: list[ValueChange]
    variables: list[ValueChange]
    time: TimeChanges
    cache: CacheChanges
    compiles: list[CompileChange]
    runtime: NotRequired[StepChange]
    notes: list[str]
    schema: NotRequired[Literal[1]]


class DiffStyle(TypedDict):
    """How texts are compared."""

    raw: NotRequired[bool]
    context: NotRequired[int]


class DiffLine(TypedDict):
    line: int
    text: str


class LinePair(TypedDict):
    was: DiffLine | None
    now: DiffLine | None
    differs: bool


class SkippedLines(TypedDict):
    """Equal lines that are far from any change."""

    skipped: int


class StageDiff(TypedDict):
    schema: int
    was: Artifact
    now: Artifact
    removed: int
    added: int
    rows: list[LinePair | SkippedLines]


class StagePair(TypedDict):
    """One product of the pipeline, by the names of its artifacts."""

    name: str
    stage: str
    was: str | None
    now: str | None
    differs: bool | None
    diff: NotRequired[StageDiff]


class CompileDiff(TypedDict):
    was: CompileRef | None
    now: CompileRef
    stages: list[StagePair]
    schema: NotRequired[Literal[1]]


class ArtifactDiff(TypedDict):
    was: Artifact
    now: Artifact
    removed: int
    added: int
    rows: list[LinePair | SkippedLines]
    schema: NotRequired[Literal[1]]


class Limits(TypedDict):
    breaks: NotRequired[int]
    recompiles: NotRequired[int]
    failures: NotRequired[int]
    divergences: NotRequired[int]
    errors: NotRequired[int]
    compile_seconds: NotRequired[float]
    compiles: NotRequired[int]


class Check(TypedDict):
    """One thing that a run is held to."""

    name: str
    passed: bool
    message: str
    value: int | float | None
    limit: int | float | None
    findings: list[Finding]


class Checks(TypedDict):
    passed: bool
    verdict: str
    checks: list[Check]
    causes: list[Finding]
    text: NotRequired[str]
    job_summary: NotRequired[str]
    schema: NotRequired[Literal[1]]


class PrivatePlace(TypedDict):
    """Where an example first occurs."""

    example: str
    file: str
    line: int
    target: Target
    lines: int | None


class PrivacyFinding(TypedDict):
    """One kind of thing that the log gives away."""

    kind: str
    title: str
    count: int
    distinct: int
    examples: list[str]
    places: list[PrivatePlace]
    removed_from: Literal["identity", "source", "structure"]


class PrivacyLevel(TypedDict):
    name: Literal["identity", "source", "structure"]
    removes: str
    leaves: str


class OwnWord(TypedDict):
    word: str
    count: int


class Privacy(TypedDict):
    findings: list[PrivacyFinding]
    levels: list[PrivacyLevel]
    words: list[OwnWord]
    schema: NotRequired[Literal[1]]


class Replacement(TypedDict):
    kind: str
    original: str
    pseudonym: str


class RedactedLine(TypedDict):
    kind: str
    before: str
    after: str


class Redaction(TypedDict):
    level: Literal["identity", "source", "structure"]
    bytes: int
    attachment_limit: int
    bulk_bytes: int
    records: int
    dropped_records: int
    changes: list[RedactedLine]
    leaves: str
    mapping: NotRequired[list[Replacement]]
    words: list[OwnWord]
    remaining: list[PrivacyFinding]
    fingerprint: str
    summary: NotRequired[Summary]
    report: NotRequired[str]
    schema: NotRequired[Literal[1]]


class LinkedLines(TypedDict):
    """Counted from 1, with both ends."""

    first: int
    last: int


class FollowedLink(TypedDict):
    is_lost: bool
    file: NotRequired[str]
    lines: NotRequired[LinkedLines]
    next_line: NotRequired[int]
    note: str | None
    schema: NotRequired[Literal[1]]


class RuleEntry(TypedDict):
    """One kind of problem."""

    id: str
    title: str
    severity: Literal["error", "warning", "info"]
    proved: bool


class Rules(TypedDict):
    rules: list[RuleEntry]
    schema: NotRequired[Literal[1]]


class RuleRemedy(TypedDict):
    """A finding has those that fit it, with its own names for each `<name>`."""

    text: str
    code: str | None
    effect: Literal["safe", "changes_behaviour", "experimental"]
    placement: Literal["by_hand", "line", "start", "deleted", "check", "branch", "deferred", "own_function", "function", "outside", "loop_body", "option", "model", "wrapped", "value"]
    diff: NotRequired[str]
    since: str | None


class RulePage(TypedDict):
    id: str
    title: str
    severity: Literal["error", "warning", "info"]
    proved: bool
    cause: str
    remedies: list[RuleRemedy]
    example: str | None
    before: str | None
    after: str | None
    why_not_proved: str | None
    releases: str
    schema: NotRequired[Literal[1]]


class GuideQuestion(TypedDict):
    question: str
    setting: str
    reading: str


class OptionSample(TypedDict):
    """Real output, without the prefix of each line."""

    setting: str
    text: str


class LogOption(TypedDict):
    """A name that TORCH_LOGS accepts."""

    name: str
    kind: Literal["component", "artifact"]
    topic: str
    summary: str
    use: str
    current: bool
    versions: list[str]
    version_range: str
    only_by_name: bool
    setting: str
    shell: str
    sample: OptionSample | None
    why_no_sample: str | None


class Catalogue(TypedDict):
    versions_checked: list[str]
    questions: list[GuideQuestion]
    options: list[LogOption]
    trace_advice: list[str]
    notes: list[str]
    schema: NotRequired[Literal[1]]


class SettingPart(TypedDict):
    """What stands between two commas. It has a meaning or a problem."""

    text: str
    name: str
    kind: Literal["component", "artifact", "module"] | None
    level: Literal["error", "info", "debug"] | None
    meaning: str | None
    problem: str | None
    suggestion: str | None


class CheckedSetting(TypedDict):
    setting: str
    valid: bool
    parts: list[SettingPart]
    corrected: str | None
    shell: str | None
    python: str | None
    version_range: str | None
    options: list[LogOption]
    schema: NotRequired[Literal[1]]


class ListedLines(TypedDict):
    lines: list[TextRow | FoldRow]
    page: NotRequired[Page]
    schema: NotRequired[Literal[1]]


class FoundLines(TypedDict):
    lines: list[FoundLine]
    page: NotRequired[Page]
    schema: NotRequired[Literal[1]]


class MatchCounts(TypedDict):
    total: int
    counts: list[MatchCount]
    page: NotRequired[Page]
    schema: NotRequired[Literal[1]]


class ListedRecords(TypedDict):
    records: list[LogRecord]
    page: NotRequired[Page]
    schema: NotRequired[Literal[1]]


class Measures(TypedDict):
    """Of one run of the program, over all its processes."""

    compiles: int
    graph_breaks: int
    recompiles: int
    eager_frames: int
    work: int
    compile_seconds: float | None
    step_seconds: float | None
    succeeded: bool


class Trial(TypedDict):
    """One remedy, applied and run."""

    rule: str
    outcome: Literal["kept", "failed", "timed_out", "finding_remains", "worse", "no_gain", "less_compiled", "slower", "results_differ", "not_comparable"]
    reason: str
    place: Frame | None
    remedy: Remedy
    notes: list[str]


class Untried(TypedDict):
    """A remedy that could not be applied by machine to a finding that is left."""

    finding: str
    placement: Literal["by_hand", "line", "start", "deleted", "check", "branch", "deferred", "own_function", "function", "outside", "loop_body", "option", "model", "wrapped", "value"]
    reason: str


class Fix(TypedDict):
    """What came of trying the remedies on a program."""

    verdict: str
    before: Measures
    after: Measures
    trials: list[Trial]
    patch: str
    written: bool
    repeatable: bool
    changes: list[str]
    findings: list[Finding]
    untried: list[Untried]
    notes: list[str]
    schema: NotRequired[Literal[1]]


class ListedRun(TypedDict):
    """One execution of a program. What is not known of it is null."""

    id: str
    state: Literal["recording", "finished", "killed", "unknown", "found"]
    time: int
    command: list[str] | None
    working_directory: str | None
    exit_status: int | None
    paths: list[str]
    bytes: int
    findings: int | None
    verdict: str | None


class Runs(TypedDict):
    runs: list[ListedRun]
    page: NotRequired[Page]
    schema: NotRequired[Literal[1]]


class RemovedRuns(TypedDict):
    removed: list[ListedRun]
    schema: NotRequired[Literal[1]]


class WrittenDigest(TypedDict):
    path: str
    bytes: int
    processes: int
    schema: NotRequired[Literal[1]]


class BugReport(TypedDict):
    level: Literal["identity", "source", "structure"]
    bytes: int
    attachment_limit: int
    fingerprint: str
    file: str
    link: str
    issue_text: str
    schema: NotRequired[Literal[1]]


class SharedGist(TypedDict):
    level: Literal["identity", "source", "structure"]
    bytes: int
    attachment_limit: int
    fingerprint: str
    gist: str
    link: str
    schema: NotRequired[Literal[1]]


class RunDiffBreaksAdded(TypedDict):
    finding: Finding


class RunDiffBreaks(TypedDict):
    added: list[RunDiffBreaksAdded]
    removed: list[RunDiffBreaksAdded]


ArtifactPiece = PieceRef
BreakSiteOccurrences = BreakOccurrence
CacheBypasses = CacheBypass
CacheCaches = CacheUse
CacheMissDifferences = KeyDifference
CallingLineCallers = CppCaller
CommDumps = ListedDump
CommSources = CollectiveSource
CompileRowEstimate = Estimate
CompilesCompiles = ListedCompile
EnvironmentConfigs = Config
EnvironmentCudagraphSkips = CudagraphSkip
EnvironmentVariables = Binding
EnvironmentVersions = Binding
FailuresFailures = RaisedFailure
FunctionHistoryHistory = HistoryEntry
ModuleFold = LayerFold
PrivacyFindingPlaces = PrivatePlace
PrivacyLevels = PrivacyLevel
RankComparisonParity = ParityFault
RankComparisonStragglers = Straggler
RecompilesReasons = ReasonCounts
RunDiffCache = CacheChanges
RunDiffCacheMisses = CacheMiss
RunDiffTime = TimeChanges
SettingChanges = SettingChange
ShapeSymbolSpecialised = FixedValue
ShapesCompiles = CompileShapes
ShapesDataDependent = DataDependence
ShapesSpecializations = Specialization
SummaryCounts = Counts
SummaryDumpedFiles = DumpedFile
SummaryFiles = LogFile
SummaryNotLogged = Gap
SummaryProcesses = LogProcess
TimeFunctions = FunctionTime
TimePasses = PassTime
TimePhases = PhaseTime
