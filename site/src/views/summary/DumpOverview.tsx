import { Await } from "../../components/Await.tsx";
import { CollectiveTable } from "../../components/CollectiveTable.tsx";
import { Findings } from "../../components/Findings.tsx";
import { Section } from "../../components/Page.tsx";
import type { Comm } from "../../engine/comm.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import type { ViewProps } from "../view.ts";
import { OverviewFrame } from "./Frame.tsx";
import { type Total, Totals } from "./Totals.tsx";

export function DumpOverview({ summary }: ViewProps) {
  const { hrefTo } = useNavigation();
  const sources = summary.findings.filter(({ kind }) => kind === "collectives");
  const others = summary.findings.filter(({ kind }) => kind !== "collectives");
  return (
    <Await result={useQuery({ query: "comm", brief: true })}>
      {(comm) => {
        const whose = comm.dumps.length > 1 ? ` in ${comm.dumps[0]?.label ?? ""}` : "";
        return (
          <OverviewFrame summary={summary} totals={<DumpTotals comm={comm} summary={summary} />}>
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

function DumpTotals({ comm, summary }: ViewProps & { comm: Comm }) {
  const { dumps, passes, noise_level } = comm;
  const totals: Total[] = [
    ["Collectives", passes.total],
    // The root, `Global`, is no module.
    ["Modules", (dumps[0]?.modules ?? 1) - 1, "modules"],
    ["Noise level", noise_level],
    ["Dumps", dumps.length, dumps.length > 1 && "comparison"],
    ["Problems in the dump", summary.problem_count, summary.problem_count > 0 && "problems"],
  ];
  return <Totals totals={totals} />;
}
