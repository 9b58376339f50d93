"""The types of Log's answers. make_answers.ts writes this from site/src/engine."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Literal, TypedDict

if sys.version_info >= (3, 11):
    from typing import NotRequired
elif TYPE_CHECKING:
    from typing_extensions import NotRequired


class SummaryFiles(TypedDict):
    name: str
    bytes: int
    lines: int
    digest: str | None


class SummaryProcesses(TypedDict):
    label: str
    rank: int | None
    pid: int
    compiles: int


class Frame(TypedDict):
    file: str
    short_file: str
    line: int | None
    function: str | None
    code: str | None
    origin: Literal["user", "library", "torch"]
    symbol: NotRequired[str]


class Target(TypedDict):
    view: str
    compile: NotRequired[str]
    artifact: NotRequired[str]
    item: NotRequired[str]


class Finding(TypedDict):
    kind: str
    severity: Literal["error", "warning", "info"]
    message: str
    place: Frame | None
    next_step: str
    seconds: float | None
    count: int
    compile_ids: list[str]
    target: Target


class SummaryCounts(TypedDict):
    compiles: int
    functions: int
    graph_breaks: int | None
    break_sites: int | None
    recompiles: int | None
    failures: int | None
    artifacts: int
    records: int


class LoggedLink(TypedDict):
    name: str
    url: str


class SummaryDumpedFiles(TypedDict):
    file: str
    process: str
    artifact: str


class SummaryNotLogged(TypedDict):
    view: str
    message: str
    option: str | None


class Problem(TypedDict):
    kind: str
    file: str
    line: int | None
    message: str


class Summary(TypedDict):
    format: Literal["torch_trace", "torch_logs", "comm_debug", "op_trace", "xla"]
    fingerprint: str
    files: list[SummaryFiles]
    processes: list[SummaryProcesses]
    torch_version: str | None
    compile_ids: list[str]
    verdict: str
    healthy: bool
    findings: list[Finding]
    counts: SummaryCounts
    compile_seconds: float | None
    has_digests: bool
    has_ops: bool
    has_export: bool
    has_pieces: bool
    links: list[LoggedLink]
    dumped_files: list[SummaryDumpedFiles]
    notes: list[str]
    not_logged: list[SummaryNotLogged]
    problems: list[Problem]
    problem_count: int


class CompileRef(TypedDict):
    key: str
    id: str | None
    process: str | None
    function: str | None
    title: str
    outcome: Literal[
        "ok", "break", "empty", "skipped", "limit", "failed", "unfinished", "no_metrics"
    ]
    seconds: float | None


class BreakSiteOccurrences(TypedDict):
    compile: CompileRef
    artifact: str | None


class BreakSite(TypedDict):
    id: str
    file: str | None
    line: int | None
    place: Frame | None
    inferred: bool
    count: int
    reason: str
    compile_ids: list[str]
    seconds: float | None
    explanation: str | None
    hints: list[str]
    context: str | None
    url: str | None
    user_stack: list[Frame]
    user_frame: Frame | None
    occurrences: list[BreakSiteOccurrences]
    resumed: list[CompileRef]
    skipped: list[CompileRef]


class Breaks(TypedDict):
    breaks: list[BreakSite]
    notes: list[str]


class Cause(TypedDict):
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
    compile_id: str
    function: str | None
    causes: list[Cause]
    compile: CompileRef
    call_site: Frame | None
    artifact: str | None


class CauseGroup(TypedDict):
    id: str
    kind: str
    message: str
    remedy: str
    place: Frame | None
    seconds: float | None
    recompiles: list[int]


class FunctionHistoryHistory(TypedDict):
    compile: CompileRef
    recompile: int | None


class FunctionHistory(TypedDict):
    id: str
    title: str
    place: Frame | None
    process: str | None
    hit_limit: bool
    seconds: float | None
    history: list[FunctionHistoryHistory]


class RecompilesReasons(TypedDict):
    total: int
    understood: int


class Recompiles(TypedDict):
    recompiles: list[Recompile]
    count: int
    causes: list[CauseGroup]
    functions: list[FunctionHistory]
    reasons: RecompilesReasons
    notes: list[str]


class GuardNode(TypedDict):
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


class FailuresFailures(TypedDict):
    compile_id: str
    type: str
    message: str


class Incident(TypedDict):
    id: str
    compile: CompileRef
    summary: str
    next_step: str
    type: str | None
    message: str | None
    place: Frame | None
    phases: list[str]
    user_stack: list[Frame]
    compiler_stack: list[Frame]
    artifact: str | None
    repro: str | None
    related: Target | None


class Failures(TypedDict):
    failures: list[FailuresFailures]
    unfinished: list[str]
    incidents: list[Incident]


class TimeFunctions(TypedDict):
    seconds: float
    forward_seconds: float
    backward_seconds: float
    title: str
    place: Frame | None
    compiles: list[CompileRef]


class TimePhases(TypedDict):
    seconds: float
    forward_seconds: float
    backward_seconds: float
    name: str
    description: str


class TimePasses(TypedDict):
    seconds: float
    forward_seconds: float
    backward_seconds: float
    name: str
    phase: str
    count: int


class Time(TypedDict):
    functions: list[TimeFunctions]
    phases: list[TimePhases]
    passes: list[TimePasses]
    spans: int
    notes: list[str]
    seconds: float
    forward_seconds: float
    backward_seconds: float


class CacheCounts(TypedDict):
    hit: int
    miss: int
    bypass: int


class CacheCaches(TypedDict):
    hit: int
    miss: int
    bypass: int
    name: str
    title: str
    seconds_saved: float | None


class CacheMissDifferences(TypedDict):
    name: str
    was: str | None
    now: str | None
    component: str


class CacheMiss(TypedDict):
    compile_id: str | None
    differences: list[CacheMissDifferences]
    compile: CompileRef | None
    cache: str
    backward: bool
    message: str
    compared_with: CompileRef | None
    seconds: float | None
    artifact: str


class CacheBypasses(TypedDict):
    cache: str
    reason: str
    compiles: list[CompileRef]
    artifact: str


class Cache(TypedDict):
    fx_graph: CacheCounts
    aot_autograd: CacheCounts
    caches: list[CacheCaches]
    misses: list[CacheMiss]
    other_misses: list[CacheMiss]
    bypasses: list[CacheBypasses]
    notes: list[str]


class ShapeGuard(TypedDict):
    expression: str
    readable: str
    place: Frame | None


class ShapeSymbolSpecialised(TypedDict):
    value: str
    place: Frame | None


class ShapeSymbol(TypedDict):
    symbol: str
    source: str | None
    example: str | None
    range: str
    place: Frame | None
    guards: list[ShapeGuard]
    specialised: ShapeSymbolSpecialised | None


class ShapesCompiles(TypedDict):
    compile: CompileRef | None
    symbols: list[ShapeSymbol]


class ShapesSpecializations(TypedDict):
    compile_id: str | None
    symbol: str
    source: str | None
    value: str
    file: str | None
    line: int | None


class ShapesDataDependent(TypedDict):
    compile: CompileRef | None
    expression: str
    assumed: str | None
    place: Frame | None
    next_step: str


class Shapes(TypedDict):
    compiles: list[ShapesCompiles]
    specializations: list[ShapesSpecializations]
    data_dependent: list[ShapesDataDependent]
    notes: list[str]


class Divergence(TypedDict):
    kind: str
    severity: Literal["error", "warning", "info"]
    ranks: list[int]
    title: str
    reference: str
    has_majority: bool
    compile_id: str | None
    compile: CompileRef | None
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


class RankComparisonParity(TypedDict):
    ranks: list[int]
    compile_id: str | None
    message: str


class RankComparisonStragglers(TypedDict):
    rank: int
    seconds: float
    measure: Literal["compile", "estimate"]
    message: str


class RankTime(TypedDict):
    rank: int
    seconds: float


class CompileRowEstimate(TypedDict):
    fastest: RankTime
    slowest: RankTime


class CompileRow(TypedDict):
    key: str
    title: str
    estimate: CompileRowEstimate | None


class RankCell(TypedDict):
    compile: CompileRef
    cache: list[str]
    collectives: list[str]
    missing_waits: int


class RankGroup(TypedDict):
    ranks: list[int]
    title: str
    compiles: NotRequired[list[RankCell | None]]


class RankComparison(TypedDict):
    verdict: str
    ranks: list[int]
    has_majority: bool
    divergences: list[Divergence]
    parity: list[RankComparisonParity]
    stragglers: list[RankComparisonStragglers]
    rows: list[CompileRow]
    groups: list[RankGroup]
    run: int
    runs: int
    notes: list[str]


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
    tree: NotRequired[list[ExpressionStep]]
    tree_size: NotRequired[int]
    user_stack: NotRequired[list[Frame]]
    stack: NotRequired[list[Frame]]


class Export(TypedDict):
    verdict: str
    issues: list[ExportIssue]
    programs: list[str]
    notes: list[str]


class CompilesCompiles(TypedDict):
    key: str
    id: str | None
    process: str | None
    function: str | None
    title: str
    outcome: Literal[
        "ok", "break", "empty", "skipped", "limit", "failed", "unfinished", "no_metrics"
    ]
    seconds: float | None
    place: Frame | None
    links: list[LoggedLink]


class StackNode(TypedDict):
    depth: int
    frames: list[Frame]
    compiles: list[int]


class Compiles(TypedDict):
    compiles: list[CompilesCompiles]
    tree: list[StackNode]


class EnvironmentVersions(TypedDict):
    name: str
    value: str


class SettingChanges(TypedDict):
    value: str
    compile: CompileRef


class Setting(TypedDict):
    name: str
    value: str
    overridden: bool
    changes: list[SettingChanges]


class EnvironmentConfigs(TypedDict):
    name: str
    settings: list[Setting]


class EnvironmentVariables(TypedDict):
    name: str
    value: str


class EnvironmentCudagraphSkips(TypedDict):
    reason: str
    compiles: list[CompileRef]


class Environment(TypedDict):
    versions: list[EnvironmentVersions]
    configs: list[EnvironmentConfigs]
    variables: list[EnvironmentVariables]
    cudagraph_skips: list[EnvironmentCudagraphSkips]
    notes: list[str]


class PassCounts(TypedDict):
    forward: dict[str, int]
    backward: dict[str, int]
    checkpointing: dict[str, int] | None
    total: int


class CommSources(TypedDict):
    pattern: str
    fqn: str
    modules: int
    forward: dict[str, int]
    backward: dict[str, int]
    checkpointing: dict[str, int] | None
    total: int


class CommDumps(TypedDict):
    label: str
    rank: int | None
    file: str
    noise_level: int
    modules: int
    collectives: dict[str, int]
    passes: PassCounts


class ModuleFold(TypedDict):
    title: str
    first: str
    count: int


class Module(TypedDict):
    fqn: str
    own: PassCounts
    name: str
    type: str | None
    parent: str | None
    depth: int
    fold: ModuleFold | None
    odd: str | None
    forward: dict[str, int]
    backward: dict[str, int]
    checkpointing: dict[str, int] | None
    total: int


class Comm(TypedDict):
    verdict: str
    collectives: dict[str, int]
    passes: PassCounts
    noise_level: int
    sources: list[CommSources]
    dumps: list[CommDumps]
    notes: list[str]
    modules: NotRequired[list[Module]]


class CallingLineCallers(TypedDict):
    function: str
    symbol: str
    count: int


class CallingLine(TypedDict):
    id: str
    place: Frame | None
    count: int
    callers: list[CallingLineCallers]
    python: int
    cpp: int
    unknown: int


class Op(TypedDict):
    name: str
    count: int
    source: Literal["calls", "counter", "graphs"]
    is_fallback: bool
    line_count: int
    lines: NotRequired[list[CallingLine]]
    python: int
    cpp: int
    unknown: int


class Ops(TypedDict):
    verdict: str
    ops: list[Op]
    notes: list[str]


class PrivacyFindingPlaces(TypedDict):
    example: str
    file: str
    line: int
    target: Target
    lines: int | None


class PrivacyFinding(TypedDict):
    kind: str
    title: str
    count: int
    distinct: int
    examples: list[str]
    places: list[PrivacyFindingPlaces]
    removed_from: Literal["identity", "source", "structure"]


class PrivacyLevels(TypedDict):
    name: Literal["identity", "source", "structure"]
    removes: str
    leaves: str


class Privacy(TypedDict):
    findings: list[PrivacyFinding]
    levels: list[PrivacyLevels]


class ArtifactPiece(TypedDict):
    id: str
    title: str


class Artifact(TypedDict):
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
    piece: NotRequired[ArtifactPiece]


class Artifacts(TypedDict):
    artifacts: list[Artifact]


class ValueChange(TypedDict):
    name: str
    was: str | None
    now: str | None


class TimeChange(TypedDict):
    name: str
    file: str | None
    was: float
    now: float


class RunDiffTime(TypedDict):
    was: float | None
    now: float | None
    functions: list[TimeChange]
    phases: list[TimeChange]


class RunDiffCacheMisses(TypedDict):
    compile: CompileRef | None
    message: str


class RunDiffCache(TypedDict):
    misses: list[RunDiffCacheMisses]


class CompileChange(TypedDict):
    was: CompileRef | None
    now: CompileRef | None
    changed: bool
    first_difference: str | None
    was_cache: str | None
    now_cache: str | None


class RunDiffBreaksAdded(TypedDict):
    finding: Finding


class RunDiffBreaks(TypedDict):
    added: list[RunDiffBreaksAdded]
    removed: list[RunDiffBreaksAdded]


class RunDiff(TypedDict):
    verdict: str
    changes: list[str]
    versions: list[ValueChange]
    config: list[ValueChange]
    variables: list[ValueChange]
    time: RunDiffTime
    cache: RunDiffCache
    compiles: list[CompileChange]
    notes: list[str]
    breaks: RunDiffBreaks
    recompiles: RunDiffBreaks
    failures: RunDiffBreaks
    divergences: RunDiffBreaks
