import "./Ops.css";
import { type Answered, withAnswer } from "../../components/Await.tsx";
import { Badge } from "../../components/Badge.tsx";
import { TwoLineRow } from "../../components/List.tsx";
import { ListAndDetail, type Listing } from "../../components/ListAndDetail.tsx";
import { Empty } from "../../components/Notice.tsx";
import type { Op } from "../../engine/api.ts";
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

export const Ops = withAnswer({ query: "ops", brief: true }, OpList);

function OpList({ answer: { ops } }: Answered<"ops">) {
  if (ops.length === 0)
    return <Empty text="This log names no operators." notes={[HOW_TO_RECORD]} />;
  return (
    <ListAndDetail listing={OPS} items={ops} row={opRow}>
      {(op) => <OpDetail op={op} />}
    </ListAndDetail>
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
