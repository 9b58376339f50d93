import "./Metrics.css";
import { useMemo } from "preact/hooks";
import { Await } from "../../../components/Await.tsx";
import { Badge } from "../../../components/Badge.tsx";
import { Empty } from "../../../components/Empty.tsx";
import { ListAndDetail, type Listing } from "../../../components/ListAndDetail.tsx";
import type { Answer, Metric, Op } from "../../../engine/api.ts";
import { useQuery } from "../../../session/context.ts";
import { formatAmount } from "./amounts.ts";
import { MetricDetail } from "./MetricDetail.tsx";

/** As many bars as a chart has room for. */
const POINTS = 200;
const HOW_TO_RECORD =
  "Open what `metrics_report()` returns along with this log, or run with `XLA_METRICS_FILE`, " +
  "which gets a report at each step.";

interface Entry {
  metric: Metric;
  isFallback: boolean;
}

const METRICS: Listing<Entry> = {
  view: "metrics",
  nouns: "metrics",
  label: "Metrics, CPU fallbacks first",
  filterLabel: "Filter by name",
  missing: "The linked metric is not here.",
  idOf: ({ metric }) => metric.name,
  textsOf: ({ metric, isFallback }) => [metric.name, isFallback ? "CPU fallback" : null],
  rowHeight: 24,
};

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
  const entries = useMemo(() => {
    const fallbacks = new Set(ops.filter((op) => op.is_fallback).map(({ name }) => name));
    return answer.metrics
      .map((metric) => ({ metric, isFallback: fallbacks.has(metric.name) }))
      .sort((one, other) => Number(other.isFallback) - Number(one.isFallback));
  }, [answer, ops]);
  return (
    <ListAndDetail listing={METRICS} items={entries} row={metricRow}>
      {(entry) => <MetricDetail {...entry} answer={answer} />}
    </ListAndDetail>
  );
}

function metricRow({ metric: { name, value, unit }, isFallback }: Entry) {
  return (
    <>
      <span class="clip grow mono" title={name}>
        {name}
      </span>
      {isFallback && <Badge tone="warning">CPU fallback</Badge>}
      <span class="muted number">{formatAmount(value, unit)}</span>
    </>
  );
}
