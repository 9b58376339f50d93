import { Await } from "../../components/Await.tsx";
import { CollectiveTable } from "../../components/CollectiveTable.tsx";
import { Findings } from "../../components/Findings.tsx";
import { Section } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import type { Comm } from "../../engine/comm.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { formatCount } from "../../text/format.ts";
import type { ViewProps } from "../view.ts";
import { OverviewFrame } from "./Frame.tsx";

export function DumpOverview({ summary }: ViewProps) {
  const { hrefTo } = useNavigation();
  const sources = summary.findings.filter(({ kind }) => kind === "collectives");
  const others = summary.findings.filter(({ kind }) => kind !== "collectives");
  return (
    <Await result={useQuery({ query: "comm", brief: true })}>
      {(comm) => {
        const whose = comm.dumps.length > 1 ? ` in ${comm.dumps[0]?.label ?? ""}` : "";
        return (
          <OverviewFrame summary={summary} totals={<Totals comm={comm} summary={summary} />}>
            <div class="dump-answer">
              {comm.passes.total > 0 && (
                <CollectiveTable
                  counts={comm.passes}
                  hrefOf={(collective) => hrefTo({ view: "modules", collective })}
                />
              )}
              {others.length > 0 && (
                <Section title="What stands out">
                  <Findings findings={others} first={4} />
                </Section>
              )}
              {sources.length > 0 && (
                <Section title={`Modules that cause most${whose}`}>
                  <Findings findings={sources} />
                </Section>
              )}
            </div>
          </OverviewFrame>
        );
      }}
    </Await>
  );
}

function Totals({ comm, summary }: ViewProps & { comm: Comm }) {
  const { hrefTo } = useNavigation();
  const { dumps, passes, noise_level } = comm;
  const totals: [label: string, count: number, view?: string | false][] = [
    // The root, `Global`, is no module.
    ["Modules", (dumps[0]?.modules ?? 1) - 1, "modules"],
    ["Noise level", noise_level],
    ["Dumps", dumps.length, dumps.length > 1 && "comparison"],
    ["Problems in the dump", summary.problem_count, summary.problem_count > 0 && "problems"],
  ];
  return (
    <dl class="totals">
      <div class="total-main">
        <dt>
          <Prose text="Collectives" />
        </dt>
        <dd class="number">{formatCount(passes.total)}</dd>
      </div>
      {totals.map(([label, count, view]) => (
        <div key={label}>
          <dt>{view ? <a href={hrefTo({ view })}>{label}</a> : <Prose text={label} />}</dt>
          <dd class="number">{formatCount(count)}</dd>
        </div>
      ))}
    </dl>
  );
}
