import "./Ops.css";
import { useMemo } from "preact/hooks";
import { Await } from "../../components/Await.tsx";
import { Badge } from "../../components/Badge.tsx";
import { Empty } from "../../components/Empty.tsx";
import { Filter } from "../../components/Filter.tsx";
import { List } from "../../components/List.tsx";
import { Split } from "../../components/Split.tsx";
import { TWO_LINE_HEIGHT, TwoLineRow } from "../../components/TwoLineRow.tsx";
import type { Op } from "../../engine/ops.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { matcher } from "../../text/filter.ts";
import { formatCount, formatPercent, formatShown, plural } from "../../text/format.ts";
import { OpDetail } from "./OpDetail.tsx";
import { HOW_TO_RECORD } from "./recording.ts";

export function Ops() {
  return (
    <Await result={useQuery({ query: "ops", brief: true })}>
      {({ ops }) =>
        ops.length > 0 ? (
          <OpList ops={ops} />
        ) : (
          <Empty text="This log names no operators." notes={[HOW_TO_RECORD]} />
        )
      }
    </Await>
  );
}

function OpList({ ops }: { ops: Op[] }) {
  const { item, filter } = useNavigation().place;
  const rows = useMemo(() => {
    const matches = matcher(filter);
    return ops.filter(({ name, is_fallback }) =>
      matches(is_fallback ? `${name} CPU fallback` : name),
    );
  }, [ops, filter]);
  const chosen = item === undefined ? rows[0] : ops.find(({ name }) => name === item);

  const list = (
    <>
      <Filter label="Filter by name" count={formatShown(rows.length, ops.length)} />
      <List
        label="Operators, commonest first"
        rows={rows}
        rowHeight={TWO_LINE_HEIGHT}
        selected={chosen ? rows.indexOf(chosen) : -1}
        placeOf={({ name }) => ({ view: "ops", item: name })}
      >
        {(op) => (
          <TwoLineRow
            title={
              <span class="mono" title={op.name}>
                {op.name}
              </span>
            }
            figure={formatCount(op.count)}
            detail={whence(op)}
            aside={
              op.is_fallback ? (
                <Badge tone="warning">CPU fallback</Badge>
              ) : (
                op.cpp > 0 && `${formatPercent(op.cpp, op.count)} C++`
              )
            }
          />
        )}
      </List>
    </>
  );

  return (
    <Split view="ops" label="operators" list={list} chosen={item !== undefined}>
      {chosen ? (
        <OpDetail key={chosen.name} op={chosen} />
      ) : (
        <p class="placeholder">
          {item === undefined ? "Nothing matches the filter." : "The linked operator is not here."}
        </p>
      )}
    </Split>
  );
}

function whence({ source, line_count }: Op): string {
  if (line_count > 0) return `from ${plural(line_count, "line")}`;
  return source === "graphs" ? "nodes of graphs" : "a counter";
}
