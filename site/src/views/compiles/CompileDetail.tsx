import type { ComponentType } from "preact";
import { Await } from "../../components/Await.tsx";
import { CompileChip, ProcessTag } from "../../components/Compile.tsx";
import { Location, Stack } from "../../components/Frames.tsx";
import { Link } from "../../components/Links.tsx";
import { LongValue } from "../../components/LongValue.tsx";
import { Facts, Page, Section } from "../../components/Page.tsx";
import { Prose, Term } from "../../components/Prose.tsx";
import { Table } from "../../components/Table.tsx";
import type { CompileDetail as Detail } from "../../engine/api.ts";
import { useLog, useNavigation, useQuery } from "../../session/context.ts";
import { facetsOf } from "../../session/facets.ts";
import { formatCount } from "../../text/format.ts";
import { Elsewhere } from "./Elsewhere.tsx";
import { Pipeline } from "./Pipeline.tsx";
import { Records } from "./Records.tsx";

interface Tab {
  /** The link's `item`. */
  item?: string;
  title: string;
  /** Console output never has it. */
  needsTrace?: boolean;
  count?: (compile: Detail) => number;
  Component: ComponentType<{ compile: Detail }>;
}

const FIRST_TAB: Tab = { title: "Summary", Component: Pipeline };
const TABS: Tab[] = [
  FIRST_TAB,
  {
    item: "inputs",
    title: "Inputs",
    count: ({ inputs }) => inputs.length,
    needsTrace: true,
    Component: Inputs,
  },
  { item: "stack", title: "Stack", count: ({ stack }) => stack.length, Component: CallStack },
  { item: "metrics", title: "Metrics", needsTrace: true, Component: Metrics },
  { item: "records", title: "Records", Component: Records },
];

export function CompileDetail({ compileKey }: { compileKey: string }) {
  const { place } = useNavigation();
  const { summary } = useLog();
  return (
    <Await result={useQuery({ query: "compile", key: compileKey })}>
      {(compile) => {
        const isFromConsole =
          facetsOf(summary, compile.process).includes("console") &&
          compile.inputs.length + compile.metrics.length === 0;
        const tabs = TABS.filter(({ needsTrace }) => !(needsTrace && isFromConsole));
        const current = tabs.find(({ item }) => item === place.item) ?? FIRST_TAB;
        return (
          <>
            <Heading compile={compile} />
            <nav class="tabs" aria-label="Parts of this compile">
              {tabs.map((tab) => (
                <Link
                  to={{
                    view: "compiles",
                    compile: compile.key,
                    item: tab.item,
                    filter: place.filter,
                  }}
                  aria-current={tab === current ? "page" : undefined}
                >
                  {tab.title}{" "}
                  {tab.count && <span class="muted">{formatCount(tab.count(compile))}</span>}
                </Link>
              ))}
            </nav>
            <Page key={compile.key + current.title}>
              <current.Component compile={compile} />
            </Page>
          </>
        );
      }}
    </Await>
  );
}

function Heading({ compile }: { compile: Detail }) {
  return (
    <header class="compile-heading">
      <h1 class="inline">
        <Term name="compile id">
          <CompileChip compile={compile} />
        </Term>
        {compile.title}
        <ProcessTag compile={compile} />
      </h1>
      {compile.place && <Location frame={compile.place} />}
      <Prose in="p" text={compile.message} />
      <Elsewhere compile={compile} />
    </header>
  );
}

function CallStack({ compile: { stack } }: { compile: Detail }) {
  if (stack.length === 0) return <p class="muted">The log has no stack for this compile.</p>;
  return <Stack frames={stack} />;
}

function Inputs({ compile: { inputs } }: { compile: Detail }) {
  if (inputs.length === 0) return <p class="muted">The log describes no input tensors.</p>;
  return (
    <Table
      class="inputs"
      columns={["Tensor", "Size", "Stride", "Type", "Device"]}
      rows={inputs}
      first={200}
    >
      {({ source, size, stride, dtype, device, is_parameter, requires_grad }) => (
        <>
          <td>
            <span class="mono">{source}</span> {is_parameter && <span class="tag">parameter</span>}{" "}
            {requires_grad && <span class="tag">grad</span>}
          </td>
          <td class="mono number">[{size.join(", ")}]</td>
          <td class="mono number muted">[{stride.join(", ")}]</td>
          <td class="mono number">{dtype}</td>
          <td class="mono number">{device}</td>
        </>
      )}
    </Table>
  );
}

function Metrics({ compile: { metrics } }: { compile: Detail }) {
  if (metrics.length === 0) return <p class="muted">The log has no metrics for this compile.</p>;
  return metrics.map(({ kind, fields }) => (
    <Section title={kind}>
      <div class="mono">
        <Facts facts={fields.map(({ name, value }) => [name, <LongValue text={value} />])} />
      </div>
    </Section>
  ));
}
