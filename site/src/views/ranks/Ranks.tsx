import "./Ranks.css";
import { Await } from "../../components/Await.tsx";
import { Each } from "../../components/Batches.tsx";
import { Notes } from "../../components/Notice.tsx";
import { Page, Section } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import type { RankComparison } from "../../engine/api.ts";
import { wholeNumber } from "../../links/link.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { DivergenceNotice } from "./DivergenceNotice.tsx";
import { GROUPS_SHOWN, Matrix } from "./Matrix.tsx";

export function Ranks() {
  const { place } = useNavigation();
  const run = wholeNumber(place.item) || undefined;
  const from = wholeNumber(place.row);
  const result = useQuery({ query: "ranks", run, from, limit: GROUPS_SHOWN, process: undefined });
  return <Await result={result}>{(comparison) => <Comparison comparison={comparison} />}</Await>;
}

function Comparison({ comparison }: { comparison: RankComparison }) {
  const { verdict, divergences, groups, parity, stragglers, notes } = comparison;
  return (
    <Page>
      <h1>{verdict}</h1>
      {comparison.runs > 1 && <Runs {...comparison} />}
      <Each items={divergences} first={20}>
        {(divergence) => <DivergenceNotice divergence={divergence} />}
      </Each>
      <Messages title="Generated code" items={parity} />
      <Messages title="Stragglers" items={stragglers} />
      {groups.length > 0 && (
        <Section title="Compiles, by rank">
          <Matrix comparison={comparison} />
        </Section>
      )}
      <Notes notes={notes} />
    </Page>
  );
}

function Messages({ title, items }: { title: string; items: { message: string }[] }) {
  if (items.length === 0) return null;
  return (
    <Section title={title}>
      <Each items={items} first={8}>
        {({ message }) => (
          <p>
            <Prose text={message} />
          </p>
        )}
      </Each>
    </Section>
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
