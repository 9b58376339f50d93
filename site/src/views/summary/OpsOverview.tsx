import { Findings } from "../../components/Findings.tsx";
import { useQuery } from "../../session/context.ts";
import { sumOf } from "../../text/format.ts";
import type { ViewProps } from "../view.ts";
import { OverviewFrame } from "./Frame.tsx";
import { type Total, Totals } from "./Totals.tsx";

export function OpsOverview({ summary }: ViewProps) {
  return (
    <OverviewFrame summary={summary} totals={<OpsTotals summary={summary} />}>
      <Findings findings={summary.findings} />
    </OverviewFrame>
  );
}

/** A zero here would mostly mean that the log does not tell, so those are left out. */
function OpsTotals({ summary: { problem_count } }: ViewProps) {
  const ops = useQuery({ query: "ops", brief: true }).value?.ops;
  const lines = useQuery({ query: "graphs", limit: 0 }).value?.lines;
  const metrics = useQuery({ query: "metrics", points: 1 }).value?.metrics;
  if (!ops || !lines || !metrics) return null;
  const known: Total[] = [
    ["Compiles", sumOf(lines, ({ compiles }) => compiles), "graphs"],
    ["Executions", sumOf(lines, ({ executions }) => executions), "graphs"],
    ["Calls", sumOf(ops, ({ python, cpp, unknown }) => python + cpp + unknown), "flame"],
    ["Written in Python", sumOf(ops, ({ python }) => python)],
    ["Made inside C++", sumOf(ops, ({ cpp }) => cpp)],
    ["CPU fallbacks", sumOf(ops, ({ is_fallback, count }) => (is_fallback ? count : 0))],
    ["Operators", ops.length, "ops"],
    ["Metrics", metrics.length, "metrics"],
  ];
  const problems: Total = ["Problems in the log", problem_count, problem_count > 0 && "problems"];
  return <Totals totals={[...known.filter(([, count]) => count > 0), problems]} />;
}
