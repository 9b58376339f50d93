import type { ComponentType } from "preact";
import { Await } from "../../components/Await.tsx";
import { CompileChip, ProcessTag } from "../../components/Compile.tsx";
import { Location, Stack } from "../../components/Frames.tsx";
import { Page } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import { Term } from "../../components/Term.tsx";
import type { CompileDetail as Detail } from "../../engine/api.ts";
import { useLog, useNavigation, useQuery } from "../../session/context.ts";
import { facetsOf } from "../../session/facets.ts";
import { formatCount } from "../../text/format.ts";
import { Elsewhere } from "./Elsewhere.tsx";
import { Inputs } from "./Inputs.tsx";
import { Metrics } from "./Metrics.tsx";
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
  const { place, hrefTo } = useNavigation();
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
                <a
                  href={hrefTo({
                    view: "compiles",
                    compile: compile.key,
                    item: tab.item,
                    filter: place.filter,
                  })}
                  aria-current={tab === current ? "page" : undefined}
                >
                  {tab.title}{" "}
                  {tab.count && <span class="muted">{formatCount(tab.count(compile))}</span>}
                </a>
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
      <p>
        <Prose text={compile.message} />
      </p>
      <Elsewhere compile={compile} />
    </header>
  );
}

function CallStack({ compile: { stack } }: { compile: Detail }) {
  if (stack.length === 0) return <p class="muted">The log has no stack for this compile.</p>;
  return <Stack frames={stack} />;
}
