import "./Diff.css";
import { Page, Section } from "../../components/Page.tsx";
import { SecondLog } from "../../components/SecondLog.tsx";
import { useLog, useNavigation } from "../../session/context.ts";
import { processesWith } from "../../session/facets.ts";
import { ArtifactPair, CompilePair, RankPair } from "./PairForm.tsx";
import { RunChanges } from "./RunChanges.tsx";
import { Stages } from "./Stages.tsx";
import { TextChanges } from "./TextChanges.tsx";
import { useSides } from "./sides.ts";

export function Diff() {
  const { against, compile, artifact, from } = useNavigation().place;
  const { sides } = useSides();
  if (against !== undefined && !sides.against) return <Choices />;
  if (compile !== undefined) return <Stages compile={compile} />;
  if (artifact !== undefined && from !== undefined)
    return <TextChanges was={from} now={artifact} />;
  return sides.against || sides.base ? <RunChanges /> : <Choices />;
}

function Choices() {
  const labels = processesWith(useLog().summary, "compiles").map(({ label }) => label);
  const { place } = useNavigation();
  return (
    <Page>
      <header class="lines">
        <h1>What changed?</h1>
        <p class="muted">
          Compiles are matched by function, source and inputs, so shifted lines, other compile ids
          and another install path do not count.
        </p>
      </header>
      <Section title="Two runs">
        <SecondLog hint="Choose or drop the log of the earlier run." />
      </Section>
      {labels.length > 1 && <RankPair labels={labels} />}
      {place.against === undefined && (
        <>
          <CompilePair />
          <ArtifactPair />
        </>
      )}
    </Page>
  );
}
