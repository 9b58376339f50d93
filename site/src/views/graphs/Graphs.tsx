import "./Graphs.css";
import { useMemo } from "preact/hooks";
import { Await } from "../../components/Await.tsx";
import { Empty } from "../../components/Empty.tsx";
import { Filter } from "../../components/Filter.tsx";
import { List } from "../../components/List.tsx";
import { Split } from "../../components/Split.tsx";
import { TWO_LINE_HEIGHT, TwoLineRow } from "../../components/TwoLineRow.tsx";
import type { ForcingLine } from "../../engine/ops.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { matcher } from "../../text/filter.ts";
import { briefLocation, formatShown, plural, sumOf } from "../../text/format.ts";
import { withoutBackticks } from "../../text/prose.ts";
import { EVERY_LINE } from "./place.ts";
import { Runs } from "./Runs.tsx";

const HOW_TO_RECORD =
  "`PT_XLA_DEBUG_LEVEL=2` prints the line and the cause of each compile and execution. " +
  "`XLA_SAVE_TENSORS_FILE` or `LTC_SAVE_TENSORS_FILE` saves the graphs too.";

export function Graphs() {
  return (
    <Await result={useQuery({ query: "graphs", limit: 0 })}>
      {({ lines }) =>
        lines.length > 0 ? (
          <LineList lines={lines} />
        ) : (
          <Empty text="This log records no graphs." notes={[HOW_TO_RECORD]} />
        )
      }
    </Await>
  );
}

function LineList({ lines }: { lines: ForcingLine[] }) {
  const { item, filter } = useNavigation().place;
  const entries = useMemo(() => entriesOf(lines), [lines]);
  const rows = useMemo(() => {
    const matches = matcher(filter);
    return entries.filter(({ title, detail }) => matches(`${title} ${detail}`));
  }, [entries, filter]);
  const chosen = item === undefined ? rows[0] : entries.find(({ id }) => id === item);

  const list = (
    <>
      <Filter
        label="Filter by file or cause"
        count={formatShown(rows.filter(({ line }) => line).length, lines.length)}
      />
      <List
        label="Lines that forced a graph to run"
        rows={rows}
        rowHeight={TWO_LINE_HEIGHT}
        selected={chosen ? rows.indexOf(chosen) : -1}
        placeOf={({ id }) => ({ view: "graphs", item: id })}
      >
        {({ line, title, detail, compiles, executions }) => (
          <TwoLineRow
            title={<span class={line?.place ? "mono" : undefined}>{title}</span>}
            figure={plural(compiles, "compile")}
            detail={detail}
            aside={executions > 0 && plural(executions, "execution")}
          />
        )}
      </List>
    </>
  );

  return (
    <Split view="graphs" label="lines" list={list} chosen={item !== undefined}>
      {chosen ? (
        <Runs key={chosen.id} id={chosen.id} line={chosen.line} />
      ) : (
        <p class="placeholder">
          {item === undefined ? "Nothing matches the filter." : "The linked line is not here."}
        </p>
      )}
    </Split>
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
