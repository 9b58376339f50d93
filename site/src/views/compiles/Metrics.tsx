import { Facts } from "../../components/Facts.tsx";
import { LongValue } from "../../components/LongValue.tsx";
import { Section } from "../../components/Page.tsx";
import type { CompileDetail } from "../../engine/api.ts";

export function Metrics({ compile: { metrics } }: { compile: CompileDetail }) {
  if (metrics.length === 0) return <p class="muted">The log has no metrics for this compile.</p>;
  return metrics.map(({ kind, fields }) => (
    <Section title={kind}>
      <div class="mono">
        <Facts facts={fields.map(({ name, value }) => [name, <LongValue text={value} />])} />
      </div>
    </Section>
  ));
}
