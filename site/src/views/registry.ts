import type { Summary } from "../engine/api.ts";
import type { Place } from "../links/link.ts";
import { Artifacts } from "./artifacts/Artifacts.tsx";
import { Breaks } from "./breaks/Breaks.tsx";
import { Cache } from "./cache/Cache.tsx";
import { Compiles } from "./compiles/Compiles.tsx";
import { Environment } from "./environment/Environment.tsx";
import { Failures } from "./failures/Failures.tsx";
import { Guards } from "./guards/Guards.tsx";
import { Log } from "./log/Log.tsx";
import { isConsoleLog } from "./log/place.ts";
import { Options } from "./options/Options.tsx";
import { Overview } from "./overview/Overview.tsx";
import { Problems } from "./problems/Problems.tsx";
import { Recompiles } from "./recompiles/Recompiles.tsx";
import { Shapes } from "./shapes/Shapes.tsx";
import { Share } from "./share/Share.tsx";
import { Source } from "./source/Source.tsx";
import { Time } from "./time/Time.tsx";
import type { View } from "./view.ts";

const OVERVIEW: View = { name: "overview", title: "Overview", key: "o", Component: Overview };

/** In the order of the navigation. A new view needs an entry here and nothing else. */
const VIEWS: View[] = [
  OVERVIEW,
  { name: "log", title: "Log", key: "l", suits: isConsoleLog, Component: Log },
  {
    name: "breaks",
    title: "Graph breaks",
    key: "b",
    count: ({ counts }) => counts.break_sites,
    Component: Breaks,
  },
  {
    name: "recompiles",
    title: "Recompiles",
    key: "r",
    count: ({ counts }) => counts.recompiles,
    Component: Recompiles,
  },
  {
    name: "failures",
    title: "Failures",
    key: "x",
    count: ({ counts }) => counts.failures,
    Component: Failures,
  },
  { name: "time", title: "Time", key: "t", Component: Time },
  { name: "cache", title: "Cache", key: "h", Component: Cache },
  { name: "shapes", title: "Shapes", key: "y", Component: Shapes },
  { name: "guards", title: "Guards", key: "g", Component: Guards },
  { name: "source", title: "Source", key: "s", Component: Source },
  {
    name: "compiles",
    title: "Compiles",
    key: "c",
    count: ({ counts }) => counts.compiles,
    Component: Compiles,
  },
  {
    name: "artifacts",
    title: "Artifacts",
    key: "a",
    count: ({ counts }) => counts.artifacts,
    Component: Artifacts,
  },
  { name: "environment", title: "Environment", key: "e", Component: Environment },
  {
    name: "problems",
    title: "Problems",
    key: "p",
    count: ({ problem_count }) => problem_count,
    Component: Problems,
  },
  { name: "share", title: "Share", key: "u", Component: Share },
  { name: "options", title: "Log options", key: "i", Component: Options },
];

export function viewsOf(summary: Summary): View[] {
  return VIEWS.filter(({ suits }) => suits?.(summary) ?? true);
}

/** A place that names no view, or one that we lack, opens at whatever it selects. */
export function viewAt({ view, compile, artifact }: Place, summary: Summary): View {
  const named = (name?: string) => viewsOf(summary).find((candidate) => candidate.name === name);
  const fallback = artifact && !(view && compile) ? "artifacts" : compile && "compiles";
  return named(view) ?? named(fallback) ?? OVERVIEW;
}
