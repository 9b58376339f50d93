import { Await } from "../../components/Await.tsx";
import { Ledger } from "../../components/Ledger.tsx";
import { Link } from "../../components/Links.tsx";
import { Notice } from "../../components/Notice.tsx";
import { Page } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import { usePages } from "../../components/use-pages.ts";
import type { CallingLine, Op } from "../../engine/api.ts";
import { indexOfRow } from "../../links/link.ts";
import { useLog, useNavigation, useQuery } from "../../session/context.ts";
import { briefLocation, formatCount, plural } from "../../text/format.ts";
import { LineDetail } from "./LineDetail.tsx";
import { HOW_TO_RECORD } from "./recording.ts";

export function OpDetail({ op }: { op: Op }) {
  const hasLines = op.line_count > 0;
  return (
    <>
      <header class="ledger-heading lines">
        <div class="inline">
          <h1 class="grow">{op.name}</h1>
          {hasLines && <Link to={{ view: "flame", item: op.name }}>Its flame graph</Link>}
        </div>
        <Prose in="p" class="muted" text={describe(op)} />
      </header>
      {hasLines ? (
        <Lines op={op} />
      ) : (
        <Page>
          <Notice severity="info" text={`This log has no stacks for it. ${HOW_TO_RECORD}`} />
        </Page>
      )}
    </>
  );
}

function describe({ source, count, python, cpp, unknown, is_fallback }: Op): string {
  if (source === "graphs") return `${plural(count, "node")} in the graphs of this log.`;
  const parts = Object.entries({
    "written in Python": python,
    "made inside C++": cpp,
    "with no C++ frames to tell by": unknown,
  }).filter(([, calls]) => calls > 0);
  const calls = plural(count, is_fallback ? "CPU fallback" : "call");
  const [first] = parts;
  if (!first) return `${calls}, by the metrics.`;
  if (first[1] === count) return `${calls}, ${first[0]}.`;
  return `${calls}: ${parts.map(([where, some]) => `${formatCount(some)} ${where}`).join(", ")}.`;
}

function Lines({ op: { name, line_count, unknown } }: { op: Op }) {
  const log = useLog();
  const { process, row } = useNavigation().place;
  const pages = usePages(
    (page) => log.query({ query: "ops", process, op: name, lines: page }),
    ({ ops }) => ops[0]?.lines ?? [],
  );
  const chosen = useQuery({ query: "ops", op: name, lines: { from: indexOfRow(row), limit: 1 } });
  const headings = (
    <>
      <span>Line that reaches it</span>
      <span class="clip">Chief C++ function</span>
      <span class="figure">{unknown > 0 ? "Calls" : "Python"}</span>
      <span class="figure">C++</span>
    </>
  );
  return (
    <>
      <Ledger
        label="Lines that reach it, commonest first"
        headings={headings}
        total={line_count}
        pages={pages}
        resets={{ item: name, caller: undefined }}
      >
        {(line) => <LineCells line={line} isSplit={unknown === 0} />}
      </Ledger>
      <Await result={chosen}>
        {({ ops }) => {
          const line = ops[0]?.lines?.[0];
          if (!line) return <p class="placeholder">The linked line is not here.</p>;
          return <LineDetail key={line.id} op={name} line={line} />;
        }}
      </Await>
    </>
  );
}

function LineCells({ line, isSplit }: { line: CallingLine; isSplit: boolean }) {
  const { place, callers, python, cpp, count } = line;
  const [chief] = callers;
  return (
    <>
      <span class="clip mono" title={place?.code ?? undefined}>
        {place ? briefLocation(place) : "no Python stack"} <span class="muted">{place?.code}</span>
      </span>
      <span class="clip mono" title={chief?.function}>
        {chief?.function.split("::").slice(-2).join("::")}
        {callers.length > 1 && <span class="muted"> +{callers.length - 1}</span>}
      </span>
      {[isSplit ? python : count, cpp].map((calls) => (
        <span class={calls > 0 ? "figure" : "figure muted"}>
          {calls > 0 ? formatCount(calls) : "–"}
        </span>
      ))}
    </>
  );
}
