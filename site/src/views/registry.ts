import type { Place } from "../links/link.ts";
import { Artifacts } from "./artifacts/Artifacts.tsx";
import { Breaks } from "./breaks/Breaks.tsx";
import { Compiles } from "./compiles/Compiles.tsx";
import { Overview } from "./overview/Overview.tsx";
import { Problems } from "./problems/Problems.tsx";
import type { View } from "./view.ts";

const OVERVIEW: View = { name: "overview", title: "Overview", key: "o", Component: Overview };

/** In the order of the navigation. A new view needs an entry here and nothing else. */
export const VIEWS: View[] = [
  OVERVIEW,
  {
    name: "breaks",
    title: "Graph breaks",
    key: "b",
    count: ({ counts }) => counts.break_sites,
    Component: Breaks,
  },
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
  {
    name: "problems",
    title: "Problems",
    key: "p",
    count: ({ problem_count }) => problem_count,
    Component: Problems,
  },
];

/** A place that names no view, or one that we lack, opens at whatever it selects. */
export function viewAt({ view, compile, artifact }: Place): View {
  const named = (name?: string) => VIEWS.find((candidate) => candidate.name === name);
  const fallback = artifact && !(view && compile) ? "artifacts" : compile && "compiles";
  return named(view) ?? named(fallback) ?? OVERVIEW;
}
