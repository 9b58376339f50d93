import { CompileChip, ProcessTag } from "../../components/Compile.tsx";
import { LongValue } from "../../components/LongValue.tsx";
import { Section } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import type { CompileChange, RunDiff, TimeChange, ValueChange } from "../../engine/api.ts";
import { useNavigation } from "../../session/context.ts";
import { Table } from "../../components/Table.tsx";
import { formatSeconds } from "../../text/units.ts";
import { useSides } from "./sides.ts";

export function SettingTable({ changes }: { changes: ValueChange[] }) {
  return changes.length === 0 ? null : (
    <Section title="Versions and settings">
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

export function CompileTable({ diff: { compiles, cache } }: { diff: RunDiff }) {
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
              <p>
                <Prose text={(now && misses.get(now.key)) ?? ""} />
              </p>
            </td>,
          ];
        }}
      </Table>
    </Section>
  );
}

function CompileVerdict({ was, now, first_difference }: CompileChange) {
  const { hrefTo } = useNavigation();
  const { home } = useSides();
  if (!was || !now) return <>{was ? "Gone" : "New"}</>;
  return (
    <a href={hrefTo({ ...home, was: was.key, compile: now.key })}>
      {first_difference ? `Differs from ${first_difference} on` : "Same"}
    </a>
  );
}

export function TimeTable({ title, shares }: { title: string; shares: TimeChange[] }) {
  return shares.length === 0 ? null : (
    <Section title={`Time by ${title.toLowerCase()}`}>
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
