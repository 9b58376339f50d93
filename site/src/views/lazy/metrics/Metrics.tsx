import "./Metrics.css";
import { useMemo } from "preact/hooks";
import { Await } from "../../../components/Await.tsx";
import { Badge } from "../../../components/Badge.tsx";
import { Batches } from "../../../components/Batches.tsx";
import { Link } from "../../../components/Links.tsx";
import { ListAndDetail, type Listing } from "../../../components/ListAndDetail.tsx";
import { Empty, Notice } from "../../../components/Notice.tsx";
import { Facts, Fold, Page, Section } from "../../../components/Page.tsx";
import { Prose } from "../../../components/Prose.tsx";
import type { Answer, Metric, Op } from "../../../engine/api.ts";
import { useQuery } from "../../../session/context.ts";
import { formatCount, plural } from "../../../text/format.ts";
import { StepChart } from "./StepChart.tsx";
import { formatAmount } from "./amounts.ts";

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
        <Await result={metrics}>{(answer) => <MetricList answer={answer} ops={ops} />}</Await>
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
  if (entries.length === 0) {
    const notes = [...answer.remarks.slice(-10), HOW_TO_RECORD];
    return <Empty text="This log has no report of metrics." notes={notes} />;
  }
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

const ONE_REPORT =
  "This log has one report, so there is no chart over steps. Print `metrics_report()` at each " +
  "step, or run with `XLA_METRICS_FILE`.";

interface Props {
  metric: Metric;
  isFallback: boolean;
  answer: Answer<"metrics">;
}

function MetricDetail({ metric, isFallback, answer: { reports, remarks } }: Props) {
  const { name, value, unit, samples, percentiles } = metric;
  const facts: [string, string][] = [["Total", formatAmount(value, unit)]];
  if (samples !== null) facts.push(["Samples", formatCount(samples)]);
  if (samples && value !== null) facts.push(["Mean", formatAmount(value / samples, unit)]);
  return (
    <Page>
      <header class="section">
        <h1>{name}</h1>
        {isFallback && (
          <p>
            <Prose text="Each is a CPU fallback." />{" "}
            <Link to={{ view: "ops", item: name }}>Who calls it</Link>
          </p>
        )}
        <Facts facts={facts} />
        {percentiles && (
          <Fold title="Percentiles, as logged">
            <pre>{percentiles.replaceAll("; ", "\n")}</pre>
          </Fold>
        )}
      </header>
      {reports.length > 1 ? (
        <Charts metric={metric} reports={reports} />
      ) : (
        <Notice severity="info" text={ONE_REPORT} />
      )}
      {remarks.length > 0 && (
        <Fold title={`${plural(remarks.length, "remark")} from XLA's profiler`}>
          <Batches items={remarks} first={20}>
            {(shown) => <pre>{shown.join("\n")}</pre>}
          </Batches>
        </Fold>
      )}
    </Page>
  );
}

function Charts({ metric, reports }: { metric: Metric } & Pick<Answer<"metrics">, "reports">) {
  const each = reports.every(({ step }) => step !== null) ? "step" : "report";
  const labels = reports.map(({ step, number }) => `${each} ${formatCount(step ?? number + 1)}`);
  const chart = (title: string, values: Metric["values"], unit = metric.unit) => (
    <Section title={title}>
      <StepChart title={title} labels={labels} values={values} unit={unit} />
    </Section>
  );
  return (
    <>
      {chart(`Per ${each}`, metric.values_per_step)}
      {chart("Total so far", metric.values)}
      {metric.samples !== null && chart(`Samples per ${each}`, metric.samples_per_step, "count")}
    </>
  );
}
