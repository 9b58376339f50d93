import { Batches } from "../../../components/Batches.tsx";
import { Facts } from "../../../components/Facts.tsx";
import { Fold } from "../../../components/Fold.tsx";
import { Notice } from "../../../components/Notice.tsx";
import { Page, Section } from "../../../components/Page.tsx";
import { Prose } from "../../../components/Prose.tsx";
import type { Answer, Metric } from "../../../engine/api.ts";
import { useNavigation } from "../../../session/context.ts";
import { formatCount, plural } from "../../../text/format.ts";
import { formatAmount } from "./amounts.ts";
import { StepChart } from "./StepChart.tsx";

const ONE_REPORT =
  "This log has one report, so there is no chart over steps. Print `metrics_report()` at each " +
  "step, or run with `XLA_METRICS_FILE`.";

interface Props {
  metric: Metric;
  isFallback: boolean;
  answer: Answer<"metrics">;
}

export function MetricDetail({ metric, isFallback, answer: { reports, remarks } }: Props) {
  const { hrefTo } = useNavigation();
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
            <a href={hrefTo({ view: "ops", item: name })}>Who calls it</a>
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
