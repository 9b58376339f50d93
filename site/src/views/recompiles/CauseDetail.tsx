import { SourceLine } from "../../components/Frames.tsx";
import { Page, Section } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import { Remedy } from "../../components/Remedy.tsx";
import { Term } from "../../components/Term.tsx";
import type { CauseGroup, Recompile } from "../../engine/diagnosis.ts";
import { formatSeconds, plural } from "../../text/format.ts";
import { History } from "./History.tsx";

interface Props {
  group: CauseGroup;
  /** All of the log's. */
  recompiles: Recompile[];
}

export function CauseDetail({ group, recompiles }: Props) {
  const { message, remedy, place, seconds } = group;
  const entries = group.recompiles
    .flatMap((index) => recompiles[index] ?? [])
    .map((recompile) => ({ compile: recompile.compile, recompile }));
  return (
    <Page>
      <header class="lines">
        <h1>
          <Prose text={message} />
        </h1>
        <p class="muted">
          <Term name="recompile">{plural(entries.length, "recompile")}</Term>
          {seconds !== null && `, costing ${formatSeconds(seconds)} of compile time`}.
        </p>
        {place && <SourceLine frame={place} />}
        <Remedy text={remedy} />
      </header>
      <Section title="What changed each time">
        <History item={group.id} entries={entries} said={place} />
      </Section>
    </Page>
  );
}
