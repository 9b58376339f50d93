import { Await } from "../../components/Await.tsx";
import { Button } from "../../components/Button.tsx";
import { Findings } from "../../components/Findings.tsx";
import { Notes } from "../../components/Notice.tsx";
import { Page, Section } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import { SecondLog } from "../../components/SecondLog.tsx";
import type { RunDiff } from "../../engine/api.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { ArtifactPair } from "./PairForm.tsx";
import { useSides } from "./sides.ts";
import { CompileTable, SettingTable, TimeTable } from "./tables.tsx";

export function RunChanges() {
  const { sides } = useSides();
  return (
    <Await result={useQuery({ query: "diff", ...sides })}>
      {(diff) => (
        <Page>
          <header class="lines">
            <h1>
              <Prose text={diff.verdict} />
            </h1>
            <Direction />
            <Notes notes={diff.notes} />
          </header>
          <SettingTable changes={[...diff.versions, ...diff.config, ...diff.variables]} />
          <Symptoms title="New" diff={diff} change="added" />
          <Symptoms title="Fixed" diff={diff} change="removed" />
          <CompileTable diff={diff} />
          <div class="side-by-side">
            <TimeTable title="Function" shares={diff.time.functions} />
            <TimeTable title="Phase" shares={diff.time.phases} />
          </div>
          <ArtifactPair />
        </Page>
      )}
    </Await>
  );
}

function Direction() {
  const { place, goTo } = useNavigation();
  const { sides, home } = useSides();
  const names = [place.against ?? place.base, place.process ?? "this log"];
  if (sides.swap) names.reverse();
  return (
    <>
      <p class="inline">
        <span>
          From <b>{names[0]}</b> to <b>{names[1]}</b>
        </span>
        <Button onClick={() => goTo({ ...home, swap: sides.swap ? undefined : "1" })}>Swap</Button>
      </p>
      {sides.against && <SecondLog hint="" />}
    </>
  );
}

function Symptoms(props: { title: string; diff: RunDiff; change: "added" | "removed" }) {
  const { title, diff, change } = props;
  const { sides } = useSides();
  // The other side's compiles have no place in this log's views.
  const isOfThisLog = (change === "added") !== sides.swap;
  const findings = [diff.failures, diff.divergences, diff.breaks, diff.recompiles]
    .flatMap((changes) => changes[change].map(({ finding }) => finding))
    .map((finding) => ({
      ...finding,
      target: isOfThisLog ? finding.target : null,
      ...(change === "removed" && { severity: "info" as const, next_step: "" }),
    }));
  return findings.length === 0 ? null : (
    <Section title={title}>
      <Findings findings={findings} first={10} />
    </Section>
  );
}
