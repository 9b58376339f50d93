import type { Summary } from "../engine/api.ts";
import type { Place } from "../links/link.ts";
import { COMPILE_LOGS, DUMPS, OP_LOGS } from "./formats.ts";
import { lazyView } from "./lazy-view.tsx";
import { Options } from "./options/Options.tsx";
import { DumpOverview } from "./overview/DumpOverview.tsx";
import { OpsOverview } from "./overview/OpsOverview.tsx";
import { Overview } from "./overview/Overview.tsx";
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
    Component: lazyView("Modules", () => import("./modules/Modules.tsx")),
  },
  {
    name: "comparison",
    title: "Comparison",
    key: "c",
    formats: DUMPS,
    isListed: hasSeveralProcesses,
    Component: lazyView("Comparison", () => import("./comparison/Comparison.tsx")),
  },
  {
    name: "log",
    title: "Log",
    key: "l",
    formats: ["torch_logs"],
    Component: lazyView("Log", () => import("./log/Log.tsx")),
  },
  {
    name: "breaks",
    title: "Graph breaks",
    key: "b",
    count: ({ counts }) => counts.break_sites,
    formats: COMPILE_LOGS,
    Component: lazyView("Breaks", () => import("./breaks/Breaks.tsx")),
  },
  {
    name: "recompiles",
    title: "Recompiles",
    key: "r",
    count: ({ counts }) => counts.recompiles,
    formats: COMPILE_LOGS,
    Component: lazyView("Recompiles", () => import("./recompiles/Recompiles.tsx")),
  },
  {
    name: "failures",
    title: "Failures",
    key: "x",
    count: ({ counts }) => counts.failures,
    formats: COMPILE_LOGS,
    Component: lazyView("Failures", () => import("./failures/Failures.tsx")),
  },
  {
    name: "export",
    title: "Export",
    key: "d",
    isListed: ({ has_export }) => has_export,
    Component: lazyView("Export", () => import("./export/Export.tsx")),
  },
  {
    name: "time",
    title: "Time",
    key: "t",
    formats: COMPILE_LOGS,
    Component: lazyView("Time", () => import("./time/Time.tsx")),
  },
  {
    name: "cache",
    title: "Cache",
    key: "h",
    formats: COMPILE_LOGS,
    Component: lazyView("Cache", () => import("./cache/Cache.tsx")),
  },
  {
    name: "ranks",
    title: "Ranks",
    key: "m",
    needsWholeLog: true,
    formats: COMPILE_LOGS,
    isListed: hasSeveralProcesses,
    Component: lazyView("Ranks", () => import("./ranks/Ranks.tsx")),
  },
  {
    name: "shapes",
    title: "Shapes",
    key: "y",
    startsGroup: true,
    formats: COMPILE_LOGS,
    Component: lazyView("Shapes", () => import("./shapes/Shapes.tsx")),
  },
  {
    name: "guards",
    title: "Guards",
    key: "g",
    formats: COMPILE_LOGS,
    Component: lazyView("Guards", () => import("./guards/Guards.tsx")),
  },
  {
    name: "source",
    title: "Source",
    key: "s",
    formats: COMPILE_LOGS,
    Component: lazyView("Source", () => import("./source/Source.tsx")),
  },
  {
    name: "compiles",
    title: "Compiles",
    key: "c",
    count: ({ counts }) => counts.compiles,
    formats: COMPILE_LOGS,
    Component: lazyView("Compiles", () => import("./compiles/Compiles.tsx")),
  },
  {
    name: "graphs",
    title: "Graphs",
    key: "n",
    formats: COMPILE_LOGS,
    Component: lazyView("FxGraphs", () => import("./fx/FxGraphs.tsx")),
  },
  {
    name: "provenance",
    title: "Provenance",
    key: "z",
    formats: COMPILE_LOGS,
    Component: lazyView("Provenance", () => import("./provenance/Provenance.tsx")),
  },
  {
    name: "graphs",
    title: "Graphs",
    key: "n",
    formats: ["xla"],
    Component: lazyView("Graphs", () => import("./graphs/Graphs.tsx")),
  },
  {
    name: "metrics",
    title: "Metrics",
    key: "m",
    formats: ["xla"],
    Component: lazyView("Metrics", () => import("./metrics/Metrics.tsx")),
  },
  {
    name: "ops",
    title: "Operators",
    key: "q",
    isListed: ({ has_ops }) => has_ops,
    Component: lazyView("Ops", () => import("./ops/Ops.tsx")),
  },
  {
    name: "flame",
    title: "Flame graph",
    key: "v",
    isListed: ({ has_ops }) => has_ops,
    Component: lazyView("Flame", () => import("./flame/Flame.tsx")),
  },
  {
    name: "pieces",
    title: "Pieces",
    key: "w",
    isListed: ({ has_pieces }) => has_pieces,
    Component: lazyView("Pieces", () => import("./pieces/Pieces.tsx")),
  },
  {
    name: "artifacts",
    title: "Artifacts",
    key: "a",
    count: ({ counts }) => counts.artifacts,
    isListed: ({ format, counts }) => COMPILE_LOGS.includes(format) || counts.artifacts > 0,
    Component: lazyView("Artifacts", () => import("./artifacts/Artifacts.tsx")),
  },
  {
    name: "search",
    title: "Search",
    key: "F",
    startsGroup: true,
    Component: lazyView("Search", () => import("./search/Search.tsx")),
  },
  {
    name: "records",
    title: "Records",
    key: "R",
    formats: COMPILE_LOGS,
    Component: lazyView("Records", () => import("./records/Records.tsx")),
  },
  {
    name: "compare",
    title: "Compare",
    key: "D",
    needsWholeLog: true,
    formats: COMPILE_LOGS,
    Component: lazyView("Compare", () => import("./compare/Compare.tsx")),
  },
  {
    name: "environment",
    title: "Environment",
    key: "e",
    formats: COMPILE_LOGS,
    Component: lazyView("Environment", () => import("./environment/Environment.tsx")),
  },
  {
    name: "problems",
    title: "Problems",
    key: "p",
    needsWholeLog: true,
    count: ({ problem_count }) => problem_count,
    Component: lazyView("Problems", () => import("./problems/Problems.tsx")),
  },
  {
    name: "share",
    title: "Share",
    key: "u",
    needsWholeLog: true,
    Component: lazyView("Share", () => import("./share/Share.tsx")),
  },
  { name: "options", title: "Log options", key: "i", formats: COMPILE_LOGS, Component: Options },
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
