import "./Environment.css";
import { Await } from "../../components/Await.tsx";
import { ChipLinks } from "../../components/ChipLinks.tsx";
import { Empty } from "../../components/Empty.tsx";
import { Facts } from "../../components/Facts.tsx";
import { Filter } from "../../components/Filter.tsx";
import { LongValue } from "../../components/LongValue.tsx";
import { Notes } from "../../components/Notice.tsx";
import { Page, Section } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import type { Answer } from "../../engine/api.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { matcher } from "../../text/filter.ts";
import { formatShown } from "../../text/format.ts";
import { Config } from "./Config.tsx";

type SetUp = Answer<"environment">;

export function Environment() {
  return (
    <Await result={useQuery({ query: "environment" })}>
      {(answer) =>
        entryCount(answer) > 0 ? (
          <Entries answer={answer} />
        ) : (
          <Empty text="This log records no versions or settings." notes={answer.notes} />
        )
      }
    </Await>
  );
}

function Entries({ answer }: { answer: SetUp }) {
  const { filter } = useNavigation().place;
  const kept = filtered(answer, filter);
  const { versions, cudagraph_skips, configs, variables, notes } = kept;
  return (
    <>
      <Filter
        label="Search names and values"
        count={formatShown(entryCount(kept), entryCount(answer))}
      />
      <Page>
        {entryCount(kept) === 0 && <p class="muted">Nothing matches the filter.</p>}
        {cudagraph_skips.length > 0 && <Skips skips={cudagraph_skips} />}
        <Values title="Versions" values={versions} />
        <Values title="Environment variables" values={variables} />
        {configs.map(({ name, settings }) => (
          <Config key={name} name={name} settings={settings} searched={Boolean(filter)} />
        ))}
        <Notes notes={notes} />
      </Page>
    </>
  );
}

function Values({ title, values }: { title: string; values: SetUp["versions"] }) {
  if (values.length === 0) return null;
  return (
    <Section title={title}>
      <Facts facts={values.map(({ name, value }) => [name, <LongValue text={value} />])} />
    </Section>
  );
}

function Skips({ skips }: { skips: SetUp["cudagraph_skips"] }) {
  return (
    <Section title={<Prose text="Why CUDA graphs were skipped" />}>
      <ol class="entries">
        {skips.map(({ reason, compiles }) => (
          <li>
            <pre>{reason}</pre>
            <ChipLinks compiles={compiles} first={10} />
          </li>
        ))}
      </ol>
    </Section>
  );
}

function filtered(all: SetUp, filter: string | undefined): SetUp {
  const matches = matcher(filter);
  const keep = <T extends { name: string; value: string }>(values: T[], prefix = "") =>
    values.filter(({ name, value }) => matches(`${prefix}.${name} ${value}`));
  return {
    versions: keep(all.versions),
    variables: keep(all.variables),
    configs: all.configs
      .map(({ name, settings }) => ({ name, settings: keep(settings, name) }))
      .filter(({ settings }) => settings.length > 0),
    cudagraph_skips: all.cudagraph_skips.filter(({ reason }) => matches(reason)),
    notes: all.notes,
  };
}

function entryCount({ versions, variables, configs, cudagraph_skips }: SetUp): number {
  const lists = [versions, variables, cudagraph_skips, ...configs.map(({ settings }) => settings)];
  return lists.reduce((count, list) => count + list.length, 0);
}
