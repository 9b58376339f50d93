import type { Facet, Summary } from "../engine/api.ts";
import type { Place } from "../links/link.ts";
import { processesWith } from "../session/facets.ts";
import { deferred } from "./deferred.tsx";
import { GuideView } from "./guide/hosts.tsx";
import { Overview } from "./summary/Overview.tsx";
import type { View } from "./view.ts";

const hasSeveral = (facet: Facet) => (summary: Summary) => processesWith(summary, facet).length > 1;

const OVERVIEW: View = {
  name: "overview",
  title: "Overview",
  group: "What is wrong",
  key: "o",
  Component: Overview,
};

/** In the order of the navigation, within each group. A new view needs an entry here and nothing else. */
const VIEWS: View[] = [
  OVERVIEW,
  {
    name: "log",
    title: "Log",
    group: "The raw log",
    key: "l",
    needs: "console",
    Component: deferred("Lines", () => import("./lines/Lines.tsx")),
  },
  {
    name: "breaks",
    title: "Graph breaks",
    group: "What is wrong",
    key: "b",
    count: ({ counts }) => counts.break_sites,
    needs: "compiles",
    Component: deferred("Breaks", () => import("./breaks/Breaks.tsx")),
  },
  {
    name: "recompiles",
    title: "Recompiles",
    group: "What is wrong",
    key: "r",
    count: ({ counts }) => counts.recompiles,
    needs: "compiles",
    Component: deferred("Recompiles", () => import("./recompiles/Recompiles.tsx")),
  },
  {
    name: "failures",
    title: "Failures",
    group: "What is wrong",
    key: "x",
    count: ({ counts }) => (counts.failures === null ? null : counts.failures + counts.errors),
    needs: "compiles",
    Component: deferred("Failures", () => import("./failures/Failures.tsx")),
  },
  {
    name: "export",
    title: "Export",
    group: "What is wrong",
    key: "d",
    isListed: ({ has_export }) => has_export,
    Component: deferred("Export", () => import("./export/Export.tsx")),
  },
  {
    name: "time",
    title: "Time",
    group: "Time",
    key: "t",
    needs: "compiles",
    Component: deferred("Time", () => import("./time/Time.tsx")),
  },
  {
    name: "runtime",
    title: "Run time",
    group: "Time",
    keepsPlace: true,
    key: "T",
    needs: "profile",
    Component: deferred("Runtime", () => import("./runtime/Runtime.tsx")),
  },
  {
    name: "cache",
    title: "Cache",
    group: "Time",
    keepsPlace: true,
    key: "h",
    needs: "compiles",
    Component: deferred("Cache", () => import("./cache/Cache.tsx")),
  },
  {
    name: "ranks",
    title: "Ranks",
    group: "What is wrong",
    key: "m",
    needsWholeLog: true,
    isListed: hasSeveral("compiles"),
    Component: deferred("Ranks", () => import("./ranks/Ranks.tsx")),
  },
  {
    name: "modules",
    title: "Modules",
    group: "Code and graphs",
    key: "m",
    spareKey: "M",
    needs: "modules",
    Component: deferred("Modules", () => import("./comm/modules/Modules.tsx")),
  },
  {
    name: "comparison",
    title: "Dump differences",
    group: "What is wrong",
    key: "c",
    spareKey: "C",
    isListed: hasSeveral("modules"),
    Component: deferred("Differences", () => import("./comm/differences/Differences.tsx")),
  },
  {
    name: "lazy",
    title: "Lazy graphs",
    group: "What is wrong",
    key: "n",
    spareKey: "N",
    needs: "lazy",
    Component: deferred("Graphs", () => import("./lazy/graphs/Graphs.tsx")),
  },
  {
    name: "metrics",
    title: "Metrics",
    group: "Time",
    key: "m",
    spareKey: "E",
    needs: "lazy",
    Component: deferred("Metrics", () => import("./lazy/metrics/Metrics.tsx")),
  },
  {
    name: "ops",
    title: "Operators",
    group: "Code and graphs",
    key: "q",
    needs: "ops",
    Component: deferred("Ops", () => import("./ops/Ops.tsx")),
  },
  {
    name: "flame",
    title: "Flame graph",
    group: "Code and graphs",
    key: "v",
    needs: "ops",
    Component: deferred("Flame", () => import("./ops/flame/Flame.tsx")),
  },
  {
    name: "shapes",
    title: "Shapes",
    group: "Code and graphs",
    isRare: true,
    key: "y",
    needs: "compiles",
    Component: deferred("Shapes", () => import("./shapes/Shapes.tsx")),
  },
  {
    name: "guards",
    title: "Guards",
    group: "Code and graphs",
    isRare: true,
    key: "g",
    needs: "compiles",
    Component: deferred("Guards", () => import("./guards/Guards.tsx")),
  },
  {
    name: "source",
    title: "Source",
    group: "Code and graphs",
    key: "s",
    needs: "compiles",
    Component: deferred("Source", () => import("./source/Source.tsx")),
  },
  {
    name: "compiles",
    title: "Compiles",
    group: "Code and graphs",
    key: "c",
    count: ({ counts }) => counts.compiles,
    needs: "compiles",
    Component: deferred("Compiles", () => import("./compiles/Compiles.tsx")),
  },
  {
    name: "graphs",
    title: "Graphs",
    group: "Code and graphs",
    key: "n",
    needs: "compiles",
    Component: deferred("FxGraphs", () => import("./fx/FxGraphs.tsx")),
  },
  {
    name: "provenance",
    title: "Provenance",
    group: "Code and graphs",
    key: "z",
    needs: "compiles",
    Component: deferred("Provenance", () => import("./provenance/Provenance.tsx")),
  },
  {
    name: "pieces",
    title: "Pieces",
    group: "Code and graphs",
    isRare: true,
    key: "w",
    isListed: ({ has_pieces }) => has_pieces,
    Component: deferred("Pieces", () => import("./pieces/Pieces.tsx")),
  },
  {
    name: "artifacts",
    title: "Artifacts",
    group: "The raw log",
    key: "a",
    count: ({ counts }) => counts.artifacts,
    isListed: ({ has, counts }) => has.includes("compiles") || counts.artifacts > 0,
    Component: deferred("Artifacts", () => import("./artifacts/Artifacts.tsx")),
  },
  {
    name: "search",
    title: "Search",
    group: "The raw log",
    key: "F",
    Component: deferred("Search", () => import("./search/Search.tsx")),
  },
  {
    name: "records",
    title: "Records",
    group: "The raw log",
    isRare: true,
    key: "R",
    needs: "compiles",
    Component: deferred("Records", () => import("./records/Records.tsx")),
  },
  {
    name: "compare",
    title: "Compare",
    group: "Take it further",
    keepsPlace: true,
    key: "D",
    needsWholeLog: true,
    needs: "compiles",
    Component: deferred("Diff", () => import("./diff/Diff.tsx")),
  },
  {
    name: "environment",
    title: "Environment",
    group: "The raw log",
    isRare: true,
    key: "e",
    needs: "compiles",
    Component: deferred("Environment", () => import("./environment/Environment.tsx")),
  },
  {
    name: "problems",
    title: "Problems",
    group: "What is wrong",
    key: "p",
    needsWholeLog: true,
    count: ({ problem_count }) => problem_count,
    Component: deferred("Problems", () => import("./problems/Problems.tsx")),
  },
  {
    name: "share",
    title: "Share",
    group: "Take it further",
    key: "u",
    needsWholeLog: true,
    Component: deferred("Share", () => import("./share/Share.tsx")),
  },
  {
    name: "options",
    title: "Log options",
    group: "The raw log",
    isRare: true,
    key: "i",
    isListed: ({ has }) => has.includes("compiles"),
    Component: GuideView,
  },
];

/** Takes the summary of the whole log. */
export function viewsOf(summary: Summary): View[] {
  const listed = VIEWS.filter(
    ({ needs, isListed }) =>
      (!needs || summary.has.includes(needs)) && (isListed?.(summary) ?? true),
  );
  const clashes = (view: View) => listed.some((other) => other !== view && other.key === view.key);
  return listed.map((view) =>
    view.spareKey && clashes(view) ? { ...view, key: view.spareKey } : view,
  );
}

/** A place that names no view, or one that we lack, opens at whatever it selects. */
export function viewAt({ view, compile, artifact }: Place, summary: Summary): View {
  const named = (name?: string) => viewsOf(summary).find((candidate) => candidate.name === name);
  const fallback = artifact && !(view && compile) ? "artifacts" : compile && "compiles";
  // Links to lazy graphs say "graphs" if the log has no compiles, and so no FX graphs.
  return named(view) ?? named(view === "graphs" ? "lazy" : "") ?? named(fallback) ?? OVERVIEW;
}
