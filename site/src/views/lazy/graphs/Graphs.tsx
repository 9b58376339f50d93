import "./Graphs.css";
import { useMemo } from "preact/hooks";
import { type Answered, withAnswer } from "../../../components/Await.tsx";
import { TwoLineRow } from "../../../components/List.tsx";
import { ListAndDetail, type Listing } from "../../../components/ListAndDetail.tsx";
import { Empty } from "../../../components/Notice.tsx";
import type { ForcingLine } from "../../../engine/api.ts";
import { briefLocation, plural, sumOf } from "../../../text/format.ts";
import { withoutBackticks } from "../../../text/prose.ts";
import { Runs } from "./Runs.tsx";
import { EVERY_LINE } from "./place.ts";

const HOW_TO_RECORD =
  "`PT_XLA_DEBUG_LEVEL=2` prints the line and the cause of each compile and execution. " +
  "`XLA_SAVE_TENSORS_FILE` or `LTC_SAVE_TENSORS_FILE` saves the graphs too.";

type Entry = ReturnType<typeof entriesOf>[number];

const LINES: Listing<Entry> = {
  view: "lazy",
  nouns: "lines",
  label: "Lines that forced a graph to run",
  filterLabel: "Filter by file or cause",
  missing: "The linked line is not here.",
  idOf: ({ id }) => id,
  textsOf: ({ title, detail }) => [title, detail],
  isCounted: ({ id }) => id !== EVERY_LINE,
};

export const Graphs = withAnswer({ query: "lazy_graphs", limit: 0 }, LineList);

function LineList({ answer: { lines } }: Answered<"lazy_graphs">) {
  const entries = useMemo(() => entriesOf(lines), [lines]);
  if (lines.length === 0)
    return <Empty text="This log records no graphs." notes={[HOW_TO_RECORD]} />;
  return (
    <ListAndDetail listing={LINES} items={entries} row={lineRow}>
      {({ id, line }) => <Runs id={id} line={line} />}
    </ListAndDetail>
  );
}

function lineRow({ line, title, detail, compiles, executions }: Entry) {
  return (
    <TwoLineRow
      title={<span class={line?.place ? "mono" : undefined}>{title}</span>}
      figure={plural(compiles, "compile")}
      detail={detail}
      aside={executions > 0 && plural(executions, "execution")}
    />
  );
}

function entriesOf(lines: ForcingLine[]) {
  const every = {
    id: EVERY_LINE,
    line: undefined,
    title: "Every line",
    detail: "in the order of the log",
    compiles: sumOf(lines, ({ compiles }) => compiles),
    executions: sumOf(lines, ({ executions }) => executions),
  };
  const each = lines.map((line, index) => ({
    id: String(index),
    line,
    title: line.place ? briefLocation(line.place) : "Place not logged",
    detail: withoutBackticks(line.cause ?? "cause not logged"),
    compiles: line.compiles,
    executions: line.executions,
  }));
  return [...each, every];
}
