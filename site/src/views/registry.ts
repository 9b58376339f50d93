import type { Summary } from "../engine/api.ts";
import type { Place } from "../links/link.ts";
import { COMPILE_LOGS, DUMPS, OP_LOGS } from "./formats.ts";
import { deferred } from "./deferred.tsx";
import { GuideView } from "./guide/hosts.tsx";
import { DumpOverview } from "./summary/DumpOverview.tsx";
import { OpsOverview } from "./summary/OpsOverview.tsx";
import { Overview } from "./summary/Overview.tsx";
import type { View } from "./view.ts";

const hasSeveralProcesses = ({ processes }: Summary) => processes.length > 1;

const OVERVIEW: View = { name: "overview", title: "Overview", key: "o", Component: Overview };

/** In the order of the navigation. A new view needs an entry here and nothing else. */
const VIEWS: View[] = [
  { ...OVERVIEW, formats: COMPILE_LOGS },
  { ...OVERVIEW, formats: DUMPS, Component: DumpOverview },
  { ...OVERVIEW, formats: OP_LOGS, Component: OpsOverview },
  {
    name: "modules",
    title: "Modules",
    key: "m",
    formats: DUMPS,
    Component: deferred("Modules", () => import("./comm/modules/Modules.tsx")),
  },
  {
    name: "comparison",
    title: "Comparison",
    key: "c",
    formats: DUMPS,
    isListed: hasSeveralProcesses,
    Component: deferred("Differences", () => import("./comm/differences/Differences.tsx")),
  },
  {
    name: "log",
    title: "Log",
    key: "l",
    formats: ["torch_logs"],
    Component: deferred("Lines", () => import("./lines/Lines.tsx")),
  },
  {
    name: "breaks",
    title: "Graph breaks",
    key: "b",
    count: ({ counts }) => counts.break_sites,
    formats: COMPILE_LOGS,
    Component: deferred("Breaks", () => import("./breaks/Breaks.tsx")),
  },
  {
    name: "recompiles",
    title: "Recompiles",
    key: "r",
    count: ({ counts }) => counts.recompiles,
    formats: COMPILE_LOGS,
    Component: deferred("Recompiles", () => import("./recompiles/Recompiles.tsx")),
  },
  {
    name: "failures",
    title: "Failures",
    key: "x",
    count: ({ counts }) => counts.failures,
    formats: COMPILE_LOGS,
    Component: deferred("Failures", () => import("./failures/Failures.tsx")),
  },
  {
    name: "export",
    title: "Export",
    key: "d",
    isListed: ({ has_export }) => has_export,
    Component: deferred("Export", () => import("./export/Export.tsx")),
  },
  {
    name: "time",
    title: "Time",
    key: "t",
    formats: COMPILE_LOGS,
    Component: deferred("Time", () => import("./time/Time.tsx")),
  },
  {
    name: "cache",
    title: "Cache",
    key: "h",
    formats: COMPILE_LOGS,
    Component: deferred("Cache", () => import("./cache/Cache.tsx")),
  },
  {
    name: "ranks",
    title: "Ranks",
    key: "m",
    needsWholeLog: true,
    formats: COMPILE_LOGS,
    isListed: hasSeveralProcesses,
    Component: deferred("Ranks", () => import("./ranks/Ranks.tsx")),
  },
  {
    name: "shapes",
    title: "Shapes",
    key: "y",
    startsGroup: true,
    formats: COMPILE_LOGS,
    Component: deferred("Shapes", () => import("./shapes/Shapes.tsx")),
  },
  {
    name: "guards",
    title: "Guards",
    key: "g",
    formats: COMPILE_LOGS,
    Component: deferred("Guards", () => import("./guards/Guards.tsx")),
  },
  {
    name: "source",
    title: "Source",
    key: "s",
    formats: COMPILE_LOGS,
    Component: deferred("Source", () => import("./source/Source.tsx")),
  },
  {
    name: "compiles",
    title: "Compiles",
    key: "c",
    count: ({ counts }) => counts.compiles,
    formats: COMPILE_LOGS,
    Component: deferred("Compiles", () => import("./compiles/Compiles.tsx")),
  },
  {
    name: "graphs",
    title: "Graphs",
    key: "n",
    formats: COMPILE_LOGS,
    Component: deferred("FxGraphs", () => import("./fx/FxGraphs.tsx")),
  },
  {
    name: "provenance",
    title: "Provenance",
    key: "z",
    formats: COMPILE_LOGS,
    Component: deferred("Provenance", () => import("./provenance/Provenance.tsx")),
  },
  {
    name: "graphs",
    title: "Graphs",
    key: "n",
    formats: ["xla"],
    Component: deferred("Graphs", () => import("./lazy/graphs/Graphs.tsx")),
  },
  {
    name: "metrics",
    title: "Metrics",
    key: "m",
    formats: ["xla"],
    Component: deferred("Metrics", () => import("./lazy/metrics/Metrics.tsx")),
  },
  {
    name: "ops",
    title: "Operators",
    key: "q",
    isListed: ({ has_ops }) => has_ops,
    Component: deferred("Ops", () => import("./ops/Ops.tsx")),
  },
  {
    name: "flame",
    title: "Flame graph",
    key: "v",
    isListed: ({ has_ops }) => has_ops,
    Component: deferred("Flame", () => import("./ops/flame/Flame.tsx")),
  },
  {
    name: "pieces",
    title: "Pieces",
    key: "w",
    isListed: ({ has_pieces }) => has_pieces,
    Component: deferred("Pieces", () => import("./pieces/Pieces.tsx")),
  },
  {
    name: "artifacts",
    title: "Artifacts",
    key: "a",
    count: ({ counts }) => counts.artifacts,
    isListed: ({ format, counts }) => COMPILE_LOGS.includes(format) || counts.artifacts > 0,
    Component: deferred("Artifacts", () => import("./artifacts/Artifacts.tsx")),
  },
  {
    name: "search",
    title: "Search",
    key: "F",
    startsGroup: true,
    Component: deferred("Search", () => import("./search/Search.tsx")),
  },
  {
    name: "records",
    title: "Records",
    key: "R",
    formats: COMPILE_LOGS,
    Component: deferred("Records", () => import("./records/Records.tsx")),
  },
  {
    name: "compare",
    title: "Compare",
    key: "D",
    needsWholeLog: true,
    formats: COMPILE_LOGS,
    Component: deferred("Diff", () => import("./diff/Diff.tsx")),
  },
  {
    name: "environment",
    title: "Environment",
    key: "e",
    formats: COMPILE_LOGS,
    Component: deferred("Environment", () => import("./environment/Environment.tsx")),
  },
  {
    name: "problems",
    title: "Problems",
    key: "p",
    needsWholeLog: true,
    count: ({ problem_count }) => problem_count,
    Component: deferred("Problems", () => import("./problems/Problems.tsx")),
  },
  {
    name: "share",
    title: "Share",
    key: "u",
    needsWholeLog: true,
    Component: deferred("Share", () => import("./share/Share.tsx")),
  },
  { name: "options", title: "Log options", key: "i", formats: COMPILE_LOGS, Component: GuideView },
];

/** Takes the summary of the whole log. */
export function viewsOf(summary: Summary): View[] {
  return VIEWS.filter(
    ({ formats, isListed }) =>
      (formats?.includes(summary.format) ?? true) && (isListed?.(summary) ?? true),
  );
}

/** A place that names no view, or one that we lack, opens at whatever it selects. */
export function viewAt({ view, compile, artifact }: Place, summary: Summary): View {
  const named = (name?: string) => viewsOf(summary).find((candidate) => candidate.name === name);
  const fallback = artifact && !(view && compile) ? "artifacts" : compile && "compiles";
  return named(view) ?? named(fallback) ?? named("overview") ?? OVERVIEW;
}
