import "./Ops.css";
import { Await } from "../../components/Await.tsx";
import { Badge } from "../../components/Badge.tsx";
import { Empty } from "../../components/Empty.tsx";
import { ListAndDetail, type Listing } from "../../components/ListAndDetail.tsx";
import { TwoLineRow } from "../../components/TwoLineRow.tsx";
import type { Op } from "../../engine/api.ts";
import { useQuery } from "../../session/context.ts";
import { formatCount, formatPercent, plural } from "../../text/format.ts";
import { OpDetail } from "./OpDetail.tsx";
import { HOW_TO_RECORD } from "./recording.ts";

const OPS: Listing<Op> = {
  view: "ops",
  nouns: "operators",
  label: "Operators, commonest first",
  filterLabel: "Filter by name",
  missing: "The linked operator is not here.",
  idOf: ({ name }) => name,
  textsOf: ({ name, is_fallback }) => [name, is_fallback ? "CPU fallback" : null],
};

export function Ops() {
  return (
    <Await result={useQuery({ query: "ops", brief: true })}>
      {({ ops }) =>
        ops.length > 0 ? (
          <ListAndDetail listing={OPS} items={ops} row={opRow}>
            {(op) => <OpDetail op={op} />}
          </ListAndDetail>
        ) : (
          <Empty text="This log names no operators." notes={[HOW_TO_RECORD]} />
        )
      }
    </Await>
  );
}

function opRow(op: Op) {
  return (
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
  );
}

function whence({ source, line_count }: Op): string {
  if (line_count > 0) return `from ${plural(line_count, "line")}`;
  return source === "graphs" ? "nodes of graphs" : "a counter";
}
