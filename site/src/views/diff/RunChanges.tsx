import { Await } from "../../components/Await.tsx";
import { Button } from "../../components/Button.tsx";
import { CompileChip, ProcessTag } from "../../components/Compile.tsx";
import { Findings } from "../../components/Findings.tsx";
import { Link } from "../../components/Links.tsx";
import { LongValue } from "../../components/LongValue.tsx";
import { Notes } from "../../components/Notice.tsx";
import { Page, Section } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import { SecondLog } from "../../components/SecondLog.tsx";
import { StepChange } from "../../components/StepChange.tsx";
import { Table } from "../../components/Table.tsx";
import type { CompileChange, Finding, RunDiff, TimeChange, ValueChange } from "../../engine/api.ts";
import { useLog, useNavigation, useQuery } from "../../session/context.ts";
import { formatSeconds } from "../../text/format.ts";
import { ArtifactPair } from "./PairForm.tsx";
import { Side } from "./Side.tsx";
import { useSides } from "./sides.ts";

export function RunChanges() {
  const { sides } = useSides();
  return (
    <Await result={useQuery({ query: "diff", ...sides })}>
      {(diff) => (
        <Page>
          <header class="lines">
            <Prose in="h1" text={diff.verdict} />
            <Direction />
            <Notes notes={diff.notes} />
          </header>
          {diff.runtime && <StepChange change={diff.runtime} />}
          <Changes title="Fixed" findings={diff.roots.fixed} isOfEarlier />
          <Changes title="New" findings={diff.roots.added} />
          <Changes title="Still there" findings={diff.roots.remaining} />
          <Changes title="Also gone" findings={diff.lesser.fixed} isOfEarlier />
          <Changes title="Also new" findings={diff.lesser.added} />
          <SettingTable changes={[...diff.versions, ...diff.config, ...diff.variables]} />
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
  const second = useLog().secondLog.value;
  const names = [sides.against ? second?.name : place.base, place.process ?? "this log"];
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

interface ChangesProps {
  title: string;
  findings: Finding[];
  isOfEarlier?: boolean;
}

function Changes({ title, findings, isOfEarlier = false }: ChangesProps) {
  const shown = isOfEarlier
    ? findings.map((finding) => ({ ...finding, severity: "info" as const, remedies: [] }))
    : findings;
  return (
    <Section title={title} of={shown}>
      <Side isEarlier={isOfEarlier}>
        <Findings findings={shown} first={10} opened={0} />
      </Side>
    </Section>
  );
}

function SettingTable({ changes }: { changes: ValueChange[] }) {
  return (
    <Section title="Versions and settings" of={changes}>
      <Table columns={["Name", "Was", "Now"]} rows={changes} first={20}>
        {({ name, was, now }) => [
          <td class="mono">{name}</td>,
          ...[was, now].map((value) => (
            <td>
              {value === null ? <span class="muted">unset</span> : <LongValue text={value} />}
            </td>
          )),
        ]}
      </Table>
    </Section>
  );
}

function CompileTable({ diff: { compiles, cache } }: { diff: RunDiff }) {
  const changedFirst = compiles.toSorted((a, b) => Number(b.changed) - Number(a.changed));
  const misses = new Map(cache.misses.map(({ compile, message }) => [compile?.key, message]));
  return (
    <Section title="Compiles">
      <Table columns={["Was", "Now", "Function", "Change", "Cache"]} rows={changedFirst} first={12}>
        {(change) => {
          const { was, now, was_cache, now_cache } = change;
          const either = now ?? was;
          return [
            ...[was, now].map((compile) => <td>{compile && <CompileChip compile={compile} />}</td>),
            <td>
              {either?.title} {either && <ProcessTag compile={either} />}
            </td>,
            <td>
              <CompileVerdict {...change} />
            </td>,
            <td class="muted">
              {was_cache === now_cache
                ? now_cache
                : `${was_cache ?? "none"} → ${now_cache ?? "none"}`}
              <Prose in="p" text={(now && misses.get(now.key)) ?? ""} />
            </td>,
          ];
        }}
      </Table>
    </Section>
  );
}

function CompileVerdict({ was, now, first_difference }: CompileChange) {
  const { home } = useSides();
  if (!was || !now) return <>{was ? "Gone" : "New"}</>;
  return (
    <Link to={{ ...home, was: was.key, compile: now.key }}>
      {first_difference ? `Differs from ${first_difference} on` : "Same"}
    </Link>
  );
}

function TimeTable({ title, shares }: { title: string; shares: TimeChange[] }) {
  return (
    <Section of={shares} title={`Time by ${title.toLowerCase()}`}>
      <Table columns={[title, "Was", "Now", "Change"]} figures={3} rows={shares} first={8}>
        {({ name, file, was, now }) => [
          <td>
            {name} <span class="muted">{file}</span>
          </td>,
          ...[was, now].map((seconds) => (
            <td class="figure">{seconds ? formatSeconds(seconds) : "–"}</td>
          )),
          <td class="figure">
            {now < was ? "−" : "+"}
            {formatSeconds(Math.abs(now - was))}
          </td>,
        ]}
      </Table>
    </Section>
  );
}
