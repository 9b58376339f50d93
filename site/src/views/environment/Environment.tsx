import "./Environment.css";
import { type Answered, withAnswer } from "../../components/Await.tsx";
import { Badge } from "../../components/Badge.tsx";
import { Each } from "../../components/Batches.tsx";
import { ChipLinks } from "../../components/Compile.tsx";
import { Filter } from "../../components/Filter.tsx";
import { LongValue } from "../../components/LongValue.tsx";
import { Empty, Notes } from "../../components/Notice.tsx";
import { Facts, Fold, Page, Section } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import type { Answer, Setting } from "../../engine/api.ts";
import { useNavigation } from "../../session/context.ts";
import { matcher } from "../../text/filter.ts";
import { formatShown, plural } from "../../text/format.ts";

type SetUp = Answer<"environment">;

export const Environment = withAnswer({ query: "environment" }, Entries);

function Entries({ answer }: Answered<"environment">) {
  const { filter } = useNavigation().place;
  if (entryCount(answer) === 0)
    return <Empty text="This log records no versions or settings." notes={answer.notes} />;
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
  return (
    <Section title={title} of={values}>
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

interface ConfigProps {
  name: string;
  settings: Setting[];
  /** A search shows all that it finds; otherwise ordinary settings are folded. */
  searched: boolean;
}

function Config({ name, settings, searched }: ConfigProps) {
  const notable = settings.filter(isNotable);
  const ordinary = settings.filter((setting) => !isNotable(setting));
  const shown = searched ? [...notable, ...ordinary] : notable;
  return (
    <Section title={name}>
      {shown.length > 0 && <Settings settings={shown} />}
      {!searched && ordinary.length > 0 && (
        <Fold
          title={
            notable.length > 0
              ? plural(ordinary.length, "other setting")
              : `${plural(ordinary.length, "setting")}, none known to differ from its default`
          }
        >
          <Settings settings={ordinary} />
        </Fold>
      )}
    </Section>
  );
}

function isNotable({ overridden, changes }: Setting): boolean {
  return overridden || changes.length > 0;
}

function Settings({ settings }: { settings: Setting[] }) {
  return (
    <table class="settings">
      <tbody>
        {settings.map(({ name, value, overridden, changes }) => (
          <tr key={name}>
            <th scope="row">
              <span class="mono">{name}</span>{" "}
              {overridden && <Badge tone="warning">overridden</Badge>}{" "}
              {changes.length > 0 && <Badge tone="warning">changed during the run</Badge>}
            </th>
            <td>
              <LongValue text={value} />
              <Changes changes={changes} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Changes({ changes }: Pick<Setting, "changes">) {
  return (
    <Each items={changes} first={4}>
      {({ value, compile }) => (
        <div class="setting-change">
          <span class="muted number">from</span>
          <ChipLinks compiles={[compile]} first={1} />
          <div class="grow">
            <LongValue text={value} />
          </div>
        </div>
      )}
    </Each>
  );
}
