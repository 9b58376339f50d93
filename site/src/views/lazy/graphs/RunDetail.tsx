import type { ComponentChildren } from "preact";
import { Stack } from "../../../components/Frames.tsx";
import { Link } from "../../../components/Links.tsx";
import { Facts, Page, Section } from "../../../components/Page.tsx";
import { Prose } from "../../../components/Prose.tsx";
import { Table } from "../../../components/Table.tsx";
import type { GraphRun } from "../../../engine/api.ts";
import { baseName, formatCount, plural } from "../../../text/format.ts";
import { placeOfRun } from "./place.ts";

export function RunDetail({ run }: { run: GraphRun }) {
  const { index, artifact, repeat_of, previous, difference, sizes, stack } = run;
  const runLink = (other: number) => <Link to={placeOfRun(other)}>run {other}</Link>;
  const counts = Object.entries({ input: run.inputs, output: run.outputs, node: run.nodes });
  const facts: [string, ComponentChildren][] = [
    ["Graph", artifact && <Link to={{ view: "artifacts", artifact }}>{baseName(artifact)}</Link>],
    ["Repeats", repeat_of !== null && runLink(repeat_of)],
    ["Name", run.name],
    ["Hash", run.hash && <span class="mono">{run.hash}</span>],
    [
      "Has",
      counts.flatMap(([noun, count]) => (count === null ? [] : plural(count, noun))).join(", "),
    ],
    ["Logged at", `line ${formatCount(run.line)} of ${baseName(run.file)}`],
  ];
  return (
    <Page>
      {difference && previous !== null && (
        <Section title={<>What differs from {runLink(previous)}</>}>
          <Difference {...difference} />
        </Section>
      )}
      <Section title={`Run ${index}`}>
        <Facts facts={facts.filter(([, value]) => value)} />
      </Section>
      <Section title="Memory" of={sizes}>
        <Facts facts={sizes.map(({ name, value }) => [name, value])} />
      </Section>
      <Section title="Stack" of={stack}>
        <Stack frames={stack} />
      </Section>
    </Page>
  );
}

function Difference({ message, shapes, ops, attributes }: NonNullable<GraphRun["difference"]>) {
  const changes = attributes ? [...shapes, attributes] : shapes;
  return (
    <>
      <Prose in="p" text={`${message.charAt(0).toUpperCase()}${message.slice(1)}.`} />
      {changes.length > 0 && (
        <Changes headings={["Was", "Now"]} rows={changes.map(({ was, now }) => [was, now])} />
      )}
      {ops.length > 0 && (
        <Changes
          headings={["Operator", "Nodes"]}
          rows={ops.map(({ op, added }) => [
            op,
            `${formatCount(Math.abs(added))} ${added > 0 ? "more" : "fewer"}`,
          ])}
        />
      )}
    </>
  );
}

function Changes({ headings, rows }: { headings: string[]; rows: string[][] }) {
  return (
    <Table class="graph-changes" columns={headings} rows={rows} first={6}>
      {(cells) => cells.map((cell) => <td class="mono">{cell}</td>)}
    </Table>
  );
}
