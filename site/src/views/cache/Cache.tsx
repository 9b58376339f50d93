import "./Cache.css";
import { Await } from "../../components/Await.tsx";
import { ChipLinks } from "../../components/ChipLinks.tsx";
import { Empty } from "../../components/Empty.tsx";
import { Notes } from "../../components/Notice.tsx";
import { Page, Section } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import { SecondLog, useHasSecondLog } from "../../components/SecondLog.tsx";
import { Table } from "../../components/Table.tsx";
import { Term } from "../../components/Term.tsx";
import type { Answer } from "../../engine/api.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { formatCount } from "../../text/format.ts";
import { formatSeconds } from "../../text/units.ts";
import { Misses } from "./Misses.tsx";

type Props = Answer<"cache">;

export function Cache() {
  const against = useHasSecondLog();
  return (
    <Await result={useQuery({ query: "cache", against })}>
      {(answer) =>
        answer.caches.some(({ hit, miss, bypass }) => hit + miss + bypass > 0) ? (
          <Lookups answer={answer} against={against} />
        ) : (
          <Empty text="This log records no cache lookups." notes={answer.notes} />
        )
      }
    </Await>
  );
}

function Lookups({ answer, against }: { answer: Props; against: boolean }) {
  const { caches, misses, other_misses, bypasses, notes } = answer;
  const allMisses = [...misses, ...other_misses];
  const titleOf = (cache: string) => caches.find(({ name }) => name === cache)?.title ?? cache;
  return (
    <Page>
      <header class="lines">
        <h1>Compile caches</h1>
        <p class="muted">
          <Prose text="PyTorch stores what it compiles under a cache key. A hit reuses the stored result; a miss or a bypass compiles afresh." />
        </p>
        <Counts caches={caches} />
        <Notes notes={notes} />
      </header>
      {bypasses.length > 0 && <Bypasses bypasses={bypasses} titleOf={titleOf} />}
      {allMisses.length > 0 && (
        <Section title="Why each lookup missed">
          <SecondLog hint="Choose the run that should have filled the cache." />
          <Misses misses={allMisses} against={against} titleOf={titleOf} />
        </Section>
      )}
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
          <td>
            <Prose text={title} />
          </td>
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
  const { hrefTo } = useNavigation();
  return (
    <Section title="Why a cache was bypassed">
      <ol class="entries">
        {bypasses.map(({ cache, reason, compiles, artifact }) => (
          <li>
            <p>
              <Prose text={reason} />
            </p>
            <p class="inline">
              <span class="tag">{titleOf(cache)}</span>
              <ChipLinks compiles={compiles} first={10} />
              <a href={hrefTo({ view: "artifacts", artifact })}>as logged</a>
            </p>
          </li>
        ))}
      </ol>
    </Section>
  );
}
