import "./Records.css";
import { useCallback } from "preact/hooks";
import { Filter } from "../../components/Filter.tsx";
import { Link } from "../../components/Links.tsx";
import { Matches } from "../../components/Matches.tsx";
import { Notice } from "../../components/Notice.tsx";
import { PagedList } from "../../components/PagedList.tsx";
import { type Option, Select } from "../../components/Select.tsx";
import { Split } from "../../components/Split.tsx";
import { usePages } from "../../components/use-pages.ts";
import type { LogRecord } from "../../engine/api.ts";
import { indexOfRow } from "../../links/link.ts";
import { useLog, useNavigation, useQuery } from "../../session/context.ts";
import { processesWith } from "../../session/facets.ts";
import { resolved } from "../../session/use-promise.ts";
import { type AskSlice, useSlices } from "../../session/use-slices.ts";
import { formatCount, formatPercent, formatShown } from "../../text/format.ts";
import type { ViewProps } from "../view.ts";
import { RecordDetail } from "./RecordDetail.tsx";

const SLICE = { positions: true, scan: 8e6, limit: 100_000 };
const WIDTH = 200;
const NO_ROWS = resolved({ records: [] as LogRecord[] });

/** The page holds the position of each record that passes the filter, and the rows in sight. */
export function Records({ summary }: ViewProps) {
  const log = useLog();
  const { place, goTo, moveTo } = useNavigation();
  const { process, kind, compile: compile_id, filter: text } = place;
  const ask = useCallback<AskSlice<number, number>>(
    async (from) => {
      const request = { process, kind, compile_id, text, from, ...SLICE };
      const { positions, page } = await log.engine.query({ query: "records", ...request });
      return { rows: positions, next: page.next, done: page.next ?? page.total, total: page.total };
    },
    [log, process, kind, compile_id, text],
  );
  const { rows: positions, state, done, total, error } = useSlices(ask);
  const pages = usePages(
    ({ from, limit }) => {
      const at = positions.slice(from, from + limit);
      if (at.length === 0) return NO_ROWS;
      return log.query({ query: "records", process, text, at, limit, width: WIDTH });
    },
    ({ records }) => records,
  );

  const chosen = place.row === undefined ? undefined : indexOfRow(place.row);
  const select = (index: number, by: "key" | "click") => {
    const position = positions[index];
    if (position !== undefined)
      (by === "key" ? moveTo : goTo)({ ...place, row: `${position + 1}` });
  };
  const count =
    state === "running"
      ? `${formatCount(positions.length)} in the first ${formatPercent(done, total)}`
      : formatShown(positions.length, total);
  const hasRanks = processesWith(summary, "compiles").length > 1;
  const failure = error ?? pages.head.error;

  const list = (
    <>
      <Filter
        label="Text in a record's own line"
        count={state === "failed" ? "" : count}
        resets={{ row: undefined }}
        onEnter={() => select(0, "key")}
      />
      <RecordChoices summary={summary} />
      {failure !== undefined && <Notice severity="error" text={failure} />}
      <div class="record-columns muted" aria-hidden>
        <Cells line="Line" time="Time" rank={hasRanks && "Rank"} compile="Compile" kind="Kind" />
        Content
      </div>
      {positions.length > 0 ? (
        <PagedList
          role="listbox"
          label="Records, in log order"
          total={positions.length}
          pages={pages}
          selected={chosen === undefined ? -1 : positions.indexOf(chosen)}
          onSelect={select}
          isMain
        >
          {({ line, time, rank, compile_id, name, parts }) => (
            <>
              <Cells
                line={line}
                time={time?.split(" ").at(-1)?.slice(0, "00:00:00.000".length)}
                rank={hasRanks && (rank ?? "")}
                compile={compile_id}
                kind={name}
              />
              <Matches parts={parts ?? []} />
            </>
          )}
        </PagedList>
      ) : (
        <p class="placeholder">{state === "complete" && "No record matches."}</p>
      )}
    </>
  );
  return (
    <Split
      view="record-table wide-list"
      label="records"
      list={list}
      chosen={chosen !== undefined}
      back={{ ...place, row: undefined }}
    >
      {chosen !== undefined && <RecordDetail position={chosen} />}
    </Split>
  );
}

interface CellsProps {
  line: number | string;
  time: string | undefined;
  /** False leaves the column out. */
  rank: number | string | false;
  compile: string | null;
  kind: string;
}

function Cells({ line, time, rank, compile, kind }: CellsProps) {
  return (
    <>
      <span class="cell-line muted figure">{line}</span>
      <span class="cell-time muted number">{time}</span>
      {rank !== false && <span class="cell-rank number">{rank}</span>}
      <span class="cell-compile clip number">{compile}</span>
      <span class="cell-kind clip" title={kind}>
        {kind}
      </span>
    </>
  );
}

/** The filters besides the text. */
function RecordChoices({ summary }: ViewProps) {
  const processes = processesWith(useLog().summary, "compiles");
  const { place } = useNavigation();
  const kinds = useQuery({ query: "record_kinds" }).value?.kinds ?? [];
  return (
    <div class="toolbar">
      <Choice
        name="kind"
        label="Kind"
        choices={kinds.map(({ kind, count }) => [kind, `${kind} (${formatCount(count)})`])}
      />
      {processes.length > 1 && (
        <Choice name="process" label="Rank" choices={processes.map(({ label }) => [label])} />
      )}
      <Choice
        name="compile"
        label="Compile"
        choices={[["none", "Of no compile"], ...summary.compile_ids.map((id): Option => [id])]}
      />
      {[place.kind, place.compile, place.filter].some(Boolean) && (
        <Link to={{ view: "records", row: place.row }}>Clear filters</Link>
      )}
    </div>
  );
}

interface ChoiceProps {
  name: "kind" | "process" | "compile";
  label: string;
  choices: Option[];
}

function Choice({ name, label, choices }: ChoiceProps) {
  const { place, goTo } = useNavigation();
  const value = place[name] ?? "";
  // A link may have a list, which the menu cannot make.
  const linked: Option[] = !value || choices.some(([each]) => each === value) ? [] : [[value]];
  return (
    <Select
      label={label}
      value={value}
      options={[["", `Every ${label.toLowerCase()}`], ...linked, ...choices]}
      onChoose={(chosen) => goTo({ ...place, row: undefined, [name]: chosen || undefined })}
    />
  );
}
