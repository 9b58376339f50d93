import "./Compiles.css";
import { useMemo } from "preact/hooks";
import { type Answered, withAnswer } from "../../components/Await.tsx";
import { Button } from "../../components/Button.tsx";
import { CompileChip, ProcessTag } from "../../components/Compile.tsx";
import { Cost, mostSeconds } from "../../components/Cost.tsx";
import { Filter } from "../../components/Filter.tsx";
import { Icon } from "../../components/Icon.tsx";
import { List } from "../../components/List.tsx";
import { Split } from "../../components/Split.tsx";
import { OUTCOMES } from "../../components/outcomes.ts";
import type { CompileRef, ListedCompile } from "../../engine/api.ts";
import { useNavigation } from "../../session/context.ts";
import { matcher } from "../../text/filter.ts";
import { briefLocation, formatCount, formatId, formatShown } from "../../text/format.ts";
import { CompileDetail } from "./CompileDetail.tsx";
import { type TreeRow, treeRows } from "./tree-rows.ts";

/** Deeper rows stop moving right, or they would leave the pane. */
const MAX_INDENT = 10;

export const Compiles = withAnswer({ query: "compiles" }, CompileTree);

function CompileTree({ answer }: Answered<"compiles">) {
  const { compile: linked, item, filter } = useNavigation().place;
  const rows = useMemo(() => {
    const matches = matcher(filter);
    return treeRows(answer, (compile) => !filter || matches(searchText(compile)));
  }, [answer, filter]);
  const shown = useMemo(() => rows.filter((row) => "compile" in row), [rows]);
  const most = useMemo(() => mostSeconds(answer.compiles), [answer]);
  if (answer.compiles.length === 0)
    return <h1 class="placeholder">This log records no compiles.</h1>;
  const key = linked ?? shown[0]?.compile.key;

  const list = (
    <>
      <Filter
        label="Filter by id, function, file or outcome"
        count={formatShown(shown.length, answer.compiles.length)}
      />
      <List
        label="Compiles, under the calls that led to them"
        rows={rows}
        rowHeight={24}
        selected={rows.findIndex((row) => "compile" in row && row.compile.key === key)}
        placeOf={(row) =>
          "compile" in row ? { view: "compiles", compile: row.compile.key, item } : null
        }
      >
        {(row) => <Row row={row} most={most} />}
      </List>
      <Legend compiles={answer.compiles} />
    </>
  );

  return (
    <Split view="compiles" label="compiles" list={list} chosen={linked !== undefined}>
      {key === undefined ? (
        <p class="placeholder">Nothing matches the filter.</p>
      ) : (
        <CompileDetail compileKey={key} />
      )}
    </Split>
  );
}

function Row({ row, most }: { row: TreeRow; most: number }) {
  const indent = <span class="indent" style={{ "--depth": Math.min(row.depth, MAX_INDENT) }} />;
  if ("frame" in row) {
    const { frame, elided } = row;
    return (
      <>
        {indent}
        <span class="clip mono muted" title={frame.code ?? frame.file}>
          {elided && "… "}
          {briefLocation(frame)} {frame.function}
        </span>
      </>
    );
  }
  const { compile } = row;
  return (
    <>
      {indent}
      <CompileChip compile={compile} />
      <span class="clip grow">
        {compile.title}{" "}
        {compile.place && <span class="mono muted">{briefLocation(compile.place)}</span>}
      </span>
      <ProcessTag compile={compile} />
      <Cost seconds={compile.seconds} most={most} />
    </>
  );
}

function searchText({ id, title, function: name, place, outcome, process }: ListedCompile): string {
  return [
    formatId(id),
    title,
    name,
    place?.short_file,
    process,
    `is:${outcome}`,
    OUTCOMES[outcome].label,
  ].join(" ");
}

/** Names the outcomes that occur. Each is also a filter. */
function Legend({ compiles }: { compiles: CompileRef[] }) {
  const { place, moveTo } = useNavigation();
  const counts = useMemo(() => {
    const counted = new Map<string, number>();
    for (const { outcome } of compiles) counted.set(outcome, (counted.get(outcome) ?? 0) + 1);
    return counted;
  }, [compiles]);

  return (
    <div class="legend" role="group" aria-label="Filter by outcome">
      {Object.entries(OUTCOMES).map(([outcome, { label, icon, tone }]) => {
        const count = counts.get(outcome);
        const filter = `is:${outcome}`;
        const active = place.filter === filter;
        return (
          count && (
            <Button
              data-tone={tone}
              aria-pressed={active}
              onClick={() => moveTo({ view: "compiles", filter: active ? undefined : filter })}
            >
              <Icon name={icon} />
              {label} <span class="muted number">{formatCount(count)}</span>
            </Button>
          )
        );
      })}
    </div>
  );
}
