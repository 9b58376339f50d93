import "./Metrics.css";
import { useMemo } from "preact/hooks";
import { Await } from "../../components/Await.tsx";
import { Badge } from "../../components/Badge.tsx";
import { Empty } from "../../components/Empty.tsx";
import { Filter } from "../../components/Filter.tsx";
import { List } from "../../components/List.tsx";
import { Split } from "../../components/Split.tsx";
import type { Answer } from "../../engine/api.ts";
import type { Op } from "../../engine/ops.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { matcher } from "../../text/filter.ts";
import { formatShown } from "../../text/format.ts";
import { formatAmount } from "./amounts.ts";
import { MetricDetail } from "./MetricDetail.tsx";

/** As many bars as a chart has room for. */
const POINTS = 200;
const HOW_TO_RECORD =
  "Open what `metrics_report()` returns along with this log, or run with `XLA_METRICS_FILE`, " +
  "which gets a report at each step.";

export function Metrics() {
  const metrics = useQuery({ query: "metrics", points: POINTS });
  return (
    <Await result={useQuery({ query: "ops", brief: true })}>
      {({ ops }) => (
        <Await result={metrics}>
          {(answer) =>
            answer.metrics.length > 0 ? (
              <MetricList answer={answer} ops={ops} />
            ) : (
              <Empty
                text="This log has no report of metrics."
                notes={[...answer.remarks.slice(-10), HOW_TO_RECORD]}
              />
            )
          }
        </Await>
      )}
    </Await>
  );
}

function MetricList({ answer, ops }: { answer: Answer<"metrics">; ops: Op[] }) {
  const { item, filter } = useNavigation().place;
  const entries = useMemo(() => {
    const fallbacks = new Set(ops.filter((op) => op.is_fallback).map(({ name }) => name));
    return answer.metrics
      .map((metric) => ({ metric, isFallback: fallbacks.has(metric.name) }))
      .sort((one, other) => Number(other.isFallback) - Number(one.isFallback));
  }, [answer, ops]);
  const rows = useMemo(() => {
    const matches = matcher(filter);
    return entries.filter(({ metric, isFallback }) =>
      matches(isFallback ? `${metric.name} CPU fallback` : metric.name),
    );
  }, [entries, filter]);
  const chosen = item === undefined ? rows[0] : entries.find(({ metric }) => metric.name === item);

  const list = (
    <>
      <Filter label="Filter by name" count={formatShown(rows.length, entries.length)} />
      <List
        label="Metrics, CPU fallbacks first"
        rows={rows}
        rowHeight={24}
        selected={chosen ? rows.indexOf(chosen) : -1}
        placeOf={({ metric }) => ({ view: "metrics", item: metric.name })}
      >
        {({ metric: { name, value, unit }, isFallback }) => (
          <>
            <span class="clip grow mono" title={name}>
              {name}
            </span>
            {isFallback && <Badge tone="warning">CPU fallback</Badge>}
            <span class="muted number">{formatAmount(value, unit)}</span>
          </>
        )}
      </List>
    </>
  );

  return (
    <Split view="metrics" label="metrics" list={list} chosen={item !== undefined}>
      {chosen ? (
        <MetricDetail key={chosen.metric.name} {...chosen} answer={answer} />
      ) : (
        <p class="placeholder">
          {item === undefined ? "Nothing matches the filter." : "The linked metric is not here."}
        </p>
      )}
    </Split>
  );
}
