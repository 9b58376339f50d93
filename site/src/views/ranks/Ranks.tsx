import { Await } from "../../components/Await.tsx";
import { Batches } from "../../components/Batches.tsx";
import { Notes } from "../../components/Notice.tsx";
import { Page, Section } from "../../components/Page.tsx";
import type { RankComparison } from "../../engine/ranks.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { formatSeconds } from "../../text/format.ts";
import { DivergenceNotice } from "./DivergenceNotice.tsx";
import { Matrix } from "./Matrix.tsx";

export function Ranks() {
  const { place } = useNavigation();
  const run = Number(place.item) || undefined;
  const result = useQuery({ query: "ranks", run, process: undefined });
  return <Await result={result}>{(comparison) => <Comparison comparison={comparison} />}</Await>;
}

function Comparison({ comparison }: { comparison: RankComparison }) {
  const { verdict, divergences, groups, stragglers, notes } = comparison;
  return (
    <Page>
      <h1>{verdict}</h1>
      {comparison.runs > 1 && <Runs {...comparison} />}
      <Batches items={divergences} first={20}>
        {(shown) => shown.map((divergence) => <DivergenceNotice divergence={divergence} />)}
      </Batches>
      {stragglers.length > 0 && (
        <Section title="Stragglers">
          {stragglers.map(({ rank, measure, seconds, median_seconds }) => (
            <p>
              Rank {rank} {measure === "compile" ? "compiled" : "is estimated to run"} for{" "}
              {formatSeconds(seconds)}, where the median is {formatSeconds(median_seconds)}.
            </p>
          ))}
        </Section>
      )}
      {groups.length > 0 && (
        <Section title="Compiles, by rank">
          <Matrix comparison={comparison} />
        </Section>
      )}
      <Notes notes={notes} />
    </Page>
  );
}

function Runs({ run, runs }: RankComparison) {
  const { hrefTo } = useNavigation();
  return (
    <nav class="inline" aria-label="Runs">
      {Array.from({ length: runs }, (_, index) => index + 1).map((number) =>
        number === run ? (
          <strong>Run {number}</strong>
        ) : (
          <a href={hrefTo({ view: "ranks", item: String(number) })}>Run {number}</a>
        ),
      )}
    </nav>
  );
}
