import { Facts } from "../../components/Facts.tsx";
import { Fold } from "../../components/Fold.tsx";
import { Section } from "../../components/Page.tsx";
import type { CompileDetail } from "../../engine/api.ts";

/** Longer values, such as a whole configuration, are folded. */
const SHORT_VALUE = 160;

export function Metrics({ compile: { metrics } }: { compile: CompileDetail }) {
  if (metrics.length === 0) return <p class="muted">The log has no metrics for this compile.</p>;
  return metrics.map(({ kind, fields }) => (
    <Section title={kind}>
      <div class="mono">
        <Facts facts={fields.map(({ name, value }) => [name, <Value text={value} />])} />
      </div>
    </Section>
  ));
}

function Value({ text }: { text: string }) {
  if (text.length <= SHORT_VALUE) return <pre>{text}</pre>;
  return (
    <Fold title={text.slice(0, SHORT_VALUE)}>
      <pre>{text}</pre>
    </Fold>
  );
}
