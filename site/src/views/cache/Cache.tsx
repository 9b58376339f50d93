import "./Cache.css";
import { Await } from "../../components/Await.tsx";
import { ChipLinks } from "../../components/Compile.tsx";
import { Link } from "../../components/Links.tsx";
import { Empty, Notes } from "../../components/Notice.tsx";
import { Page, Section } from "../../components/Page.tsx";
import { Prose, Term } from "../../components/Prose.tsx";
import { SecondLog, useHasSecondLog } from "../../components/SecondLog.tsx";
import { Table } from "../../components/Table.tsx";
import type { Answer } from "../../engine/api.ts";
import { useQuery } from "../../session/context.ts";
import { formatCount, formatSeconds } from "../../text/format.ts";
import { Misses } from "./Misses.tsx";

type Props = Answer<"cache">;

export function Cache() {
  const against = useHasSecondLog();
  const result = useQuery({ query: "cache", against });
  return <Await result={result}>{(answer) => <Lookups answer={answer} against={against} />}</Await>;
}

function Lookups({ answer, against }: { answer: Props; against: boolean }) {
  const { caches, misses, other_misses, bypasses, notes } = answer;
  if (caches.every(({ hit, miss, bypass }) => hit + miss + bypass === 0))
    return <Empty text="This log records no cache lookups." notes={notes} />;
  const allMisses = [...misses, ...other_misses];
  const titleOf = (cache: string) => caches.find(({ name }) => name === cache)?.title ?? cache;
  return (
    <Page>
      <header class="lines">
        <h1>Compile caches</h1>
        <Prose
          in="p"
          class="muted"
          text="PyTorch stores what it compiles under a cache key. A hit reuses the stored result; a miss or a bypass compiles afresh."
        />
        <Counts caches={caches} />
        <Notes notes={notes} />
      </header>
      {bypasses.length > 0 && <Bypasses bypasses={bypasses} titleOf={titleOf} />}
      <Section title="Why each lookup missed" of={allMisses}>
        <SecondLog hint="Choose the run that should have filled the cache." />
        <Misses misses={allMisses} against={against} titleOf={titleOf} />
      </Section>
    </Page>
  );
}

function Counts({ caches }: Pick<Props, "caches">) {
  return (
    <Table
      class="cache-counts"
      columns={["Cache", "Hits", "Misses", <Term name="bypass">Bypasses</Term>, "Saved"]}
      figures={4}
      rows={caches}
      first={caches.length}
    >
      {({ title, hit, miss, bypass, seconds_saved }) => (
        <>
          <Prose in="td" text={title} />
          {[hit, miss, bypass].map((count) => (
            <td class={count > 0 ? "figure" : "figure muted"}>{formatCount(count)}</td>
          ))}
          <td class="figure">{seconds_saved ? formatSeconds(seconds_saved) : "–"}</td>
        </>
      )}
    </Table>
  );
}

function Bypasses({
  bypasses,
  titleOf,
}: Pick<Props, "bypasses"> & { titleOf: (cache: string) => string }) {
  return (
    <Section title="Why a cache was bypassed">
      <ol class="entries">
        {bypasses.map(({ cache, reason, compiles, artifact }) => (
          <li>
            <Prose in="p" text={reason} />
            <p class="inline">
              <span class="tag">{titleOf(cache)}</span>
              <ChipLinks compiles={compiles} first={10} />
              <Link to={{ view: "artifacts", artifact }}>as logged</Link>
            </p>
          </li>
        ))}
      </ol>
    </Section>
  );
}
