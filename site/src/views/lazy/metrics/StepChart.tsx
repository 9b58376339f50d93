import { useState } from "preact/hooks";
import type { Metric } from "../../../engine/api.ts";
import { formatAmount } from "./amounts.ts";

const MOVES: Partial<Record<string, number>> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  Home: -Infinity,
  End: Infinity,
};

interface Props {
  title: string;
  /** One for each value. */
  labels: string[];
  values: Metric["values"];
  unit: Metric["unit"];
}

/** A bar for each report. The pointer or the arrow keys choose the one whose figure is shown. */
export function StepChart({ title, labels, values, unit }: Props) {
  const last = values.length - 1;
  const [pointed, setPointed] = useState(last);
  const point = (index: number) => setPointed(Math.min(Math.max(index, 0), last));
  const most = Math.max(0, ...values.map((value) => value ?? 0));
  const bar = (value: number | null, index: number) =>
    value && most > 0 ? `M${index + 0.1} 1v${-value / most}h0.8V1z` : "";
  const reading = `${formatAmount(values[pointed] ?? null, unit)} at ${labels[pointed] ?? ""}`;
  return (
    <div
      class="step-chart"
      role="slider"
      aria-label={title}
      aria-valuemin={0}
      aria-valuemax={last}
      aria-valuenow={pointed}
      aria-valuetext={reading}
      tabIndex={0}
      onKeyDown={(event) => {
        const move = MOVES[event.key];
        if (move === undefined || event.altKey || event.metaKey) return;
        event.preventDefault();
        point(pointed + move);
      }}
    >
      <div class="scale column  muted number">
        <span>{formatAmount(most, unit)}</span>
        <span>0</span>
      </div>
      <svg
        viewBox={`0 0 ${values.length} 1`}
        preserveAspectRatio="none"
        onMouseMove={({ currentTarget, clientX }) => {
          const { left, width } = currentTarget.getBoundingClientRect();
          point(Math.floor((values.length * (clientX - left)) / width));
        }}
      >
        <path d={values.map(bar).join("")} />
        <path class="pointed" d={bar(values[pointed] ?? null, pointed)} />
      </svg>
      <p class="steps number">
        <span class="muted">{labels[0]}</span>
        <b>{reading}</b>
        <span class="muted">{labels[last]}</span>
      </p>
    </div>
  );
}
