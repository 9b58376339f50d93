import "./Search.css";
import { useCallback, useEffect, useRef } from "preact/hooks";
import { Button, Switch } from "../../components/Button.tsx";
import { Filter } from "../../components/Filter.tsx";
import { Matches } from "../../components/Matches.tsx";
import { LineLink } from "../../components/Links.tsx";
import { Notice } from "../../components/Notice.tsx";
import { PagedList } from "../../components/PagedList.tsx";
import { Select } from "../../components/Select.tsx";
import { Split } from "../../components/Split.tsx";
import type { SearchRequest } from "../../engine/api.ts";
import type { LineRange, Place } from "../../links/link.ts";
import { useLog, useNavigation } from "../../session/context.ts";
import { consoleFiles } from "../../session/facets.ts";
import { type AskSlice, type Gathered, useSlices } from "../../session/use-slices.ts";
import { baseName, formatPercent, plural } from "../../text/format.ts";
import { ArtifactDetail } from "../artifacts/ArtifactDetail.tsx";
import { FileLine } from "./FileLine.tsx";
import {
  CONTEXTS,
  entriesOf,
  type Entry,
  indexAt,
  matchFrom,
  placeOfEntry,
  questionAt,
  switchesAt,
} from "./entries.ts";

/** Short enough that the worker is soon free for the next question. */
const SLICE = { scan: 8e6, limit: 2000, parts: true, width: 240 } as const;
const ROWS_PER_RUN = 50_000;
const NOTHING_CHOSEN: Place = { artifact: undefined, file: undefined, lines: undefined };

const SWITCHES = [
  ["case", "Match case"],
  ["word", "Whole words"],
  ["regex", "Regular expression"],
] as const;

export function Search() {
  const { engine, summary } = useLog();
  const { place, goTo, moveTo } = useNavigation();
  const { process } = place;
  const asked = JSON.stringify(questionAt(place));
  const ask = useCallback<AskSlice<Entry, number[]>>(
    async (cursor, last) => {
      const question = JSON.parse(asked) as SearchRequest;
      if (!question.pattern) return { rows: [], next: null, done: 0, total: 0 };
      const slice = await engine.query({ query: "search", process, ...question, ...SLICE, cursor });
      return { ...slice, rows: entriesOf(slice.rows, last) };
    },
    [engine, process, asked],
  );
  const found = useSlices(ask, ROWS_PER_RUN);
  const { rows, state } = found;
  const selected = indexAt(rows, place);
  const entry = rows[selected];

  const phrase = entry?.line === place.lines?.first ? entry?.parts?.[1] : undefined;
  const shownLines = useRef<LineRange>(null);

  const bar = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const field = bar.current?.querySelector("input");
    if (!field?.value) field?.focus();
  }, []);

  function select(index: number, by: "key" | "click") {
    const step = index < selected ? -1 : 1;
    const target = rows[by === "key" ? matchFrom(rows, index, step) : index];
    const nearest = target ?? rows[matchFrom(rows, index, step < 0 ? 1 : -1)];
    if (nearest) (by === "key" ? moveTo : goTo)({ ...place, ...placeOfEntry(nearest) });
  }

  function openArtifact() {
    const { artifact } = place;
    if (artifact) goTo({ view: "artifacts", artifact, lines: shownLines.current ?? place.lines });
  }

  const list = (
    <>
      <div ref={bar}>
        <Filter
          label="Search every artifact and record"
          count={place.filter ? describe(found) : ""}
          resets={NOTHING_CHOSEN}
          onEnter={() => select(0, "key")}
        >
          {place.filter && (state === "running" || state === "stopped") && (
            <Button
              class={state === "running" ? "pending" : ""}
              onClick={state === "running" ? found.stop : found.resume}
            >
              {state === "running" ? "Stop" : "Go on"}
            </Button>
          )}
        </Filter>
      </div>
      <Switches />
      {found.error !== undefined && <Notice severity="error" text={found.error} />}
      {state === "complete" && !entry && place.file !== undefined && place.lines && (
        <Notice severity="info" text="The linked line is not among these results.">
          {consoleFiles(summary).includes(place.file) && (
            <LineLink file={place.file} line={place.lines.first}>
              Show it in the log
            </LineLink>
          )}
        </Notice>
      )}
      {rows.length > 0 ? (
        <PagedList
          key={asked}
          role="listbox"
          label="Results, in log order"
          total={rows.length}
          pages={{ rowAt: (index) => rows[index] }}
          selected={selected}
          onSelect={select}
          keys={{ Enter: openArtifact }}
          isMain
          attributesOf={({ isHeading, is_match, followsGap }) => ({
            "data-row": isHeading ? "heading" : is_match ? "match" : "context",
            "data-gap": followsGap && Boolean(questionAt(place).before),
          })}
        >
          {(row) => <Row entry={row} />}
        </PagedList>
      ) : (
        <p class="placeholder">{placeholder(place, state)}</p>
      )}
    </>
  );
  const isChosen = place.artifact !== undefined || entry !== undefined;
  return (
    <Split
      view="search wide-list"
      label="results"
      list={list}
      chosen={isChosen}
      back={{ ...place, ...NOTHING_CHOSEN }}
    >
      {place.artifact !== undefined && (
        <ArtifactDetail name={place.artifact} found={phrase} shownLines={shownLines} />
      )}
      {entry?.in_file && <FileLine found={entry} span={entry.in_file} />}
    </Split>
  );
}

function Switches() {
  const { place, moveTo } = useNavigation();
  const on = switchesAt(place);
  const toggled = (name: string) =>
    on.includes(name) ? on.filter((each) => each !== name) : [...on, name];
  return (
    <div class="toolbar">
      {SWITCHES.map(([name, label]) => (
        <Switch key={name} on={on.includes(name)} sets={{ match: toggled(name).join() }}>
          {label}
        </Switch>
      ))}
      <Select
        label="Context"
        value={String(questionAt(place).before)}
        options={CONTEXTS.map((lines) => [
          String(lines),
          lines === 0 ? "No context" : `${plural(lines, "line")} of context`,
        ])}
        onChoose={(context) => moveTo({ ...place, context })}
      />
    </div>
  );
}

function Row({ entry: { isHeading, name, line, parts = [] } }: { entry: Entry }) {
  if (!isHeading) {
    return (
      <>
        <span class="found-number mono muted">{line}</span>
        <Matches parts={parts} />
      </>
    );
  }
  return (
    <span class="clip" title={name}>
      <span class="muted">{name.slice(0, -baseName(name).length)}</span>
      {baseName(name)}
    </span>
  );
}

function describe({ state, rows, done, total }: Gathered<Entry>): string {
  if (state === "failed") return "";
  const count = plural(rows.at(-1)?.matches ?? 0, "line");
  return state === "complete" ? count : `${count} in the first ${formatPercent(done, total)}`;
}

function placeholder({ filter }: Place, state: Gathered<Entry>["state"]): string {
  if (!filter) return "Look for an operator, a kernel, a variable or any other text in the log.";
  return state === "complete" ? "No line matches." : "";
}
