import { Findings } from "../../components/Findings.tsx";
import { LoggedLinks } from "../../components/LoggedLinks.tsx";
import { Prose } from "../../components/Prose.tsx";
import { useNavigation } from "../../session/context.ts";
import { formatCount, formatSeconds } from "../../text/format.ts";
import type { ViewProps } from "../view.ts";
import { OverviewFrame } from "./Frame.tsx";

export function Overview({ summary }: ViewProps) {
  return (
    <OverviewFrame summary={summary} totals={<Totals summary={summary} />}>
      <Findings findings={summary.findings} />
      <LoggedLinks links={summary.links} />
    </OverviewFrame>
  );
}

function Totals({ summary: { counts, compile_seconds, problem_count } }: ViewProps) {
  const { hrefTo } = useNavigation();
  const totals: [label: string, count: number | null, view?: string][] = [
    ["Compiles", counts.compiles, "compiles"],
    ["Functions", counts.functions],
    ["Graph breaks", counts.graph_breaks, "breaks"],
    ["Places that break", counts.break_sites],
    ["Recompiles", counts.recompiles, "recompiles"],
    ["Failures", counts.failures, "failures"],
    ["Artifacts", counts.artifacts, "artifacts"],
    ["Records", counts.records],
    ["Problems in the log", problem_count, "problems"],
  ];
  return (
    <dl class="totals">
      <div class="total-main">
        <dt>
          {compile_seconds === null ? (
            "Compile time"
          ) : (
            <a href={hrefTo({ view: "time" })}>Compile time</a>
          )}
        </dt>
        <dd class="number">
          {compile_seconds === null ? "not logged" : formatSeconds(compile_seconds)}
        </dd>
      </div>
      {totals.map(([label, count, view]) => (
        <div key={label}>
          <dt>
            {view && count !== 0 ? <a href={hrefTo({ view })}>{label}</a> : <Prose text={label} />}
          </dt>
          <dd class="number">{count === null ? "not logged" : formatCount(count)}</dd>
        </div>
      ))}
    </dl>
  );
}
