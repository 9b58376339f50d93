import { useLayoutEffect, useRef } from "preact/hooks";
import { formatSeconds } from "../../text/units.ts";
import type { Hover } from "./chart.ts";
import { labelOf } from "./paint.ts";
import { PhaseName } from "./PhaseName.tsx";
import { lengthOf } from "./range.ts";

const OFFSET = 14;

export function Tooltip({ hover: { bar, x, y }, phases }: { hover: Hover; phases: string[] }) {
  const tip = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!tip.current?.parentElement) return;
    const { offsetWidth, offsetHeight, parentElement, style } = tip.current;
    const chart = parentElement.getBoundingClientRect();
    const fitsBelow = chart.top + y + OFFSET + offsetHeight < innerHeight;
    style.left = `${Math.max(Math.min(x + OFFSET, chart.width - offsetWidth), 0)}px`;
    style.top = `${fitsBelow ? y + OFFSET : y - OFFSET - offsetHeight}px`;
  });

  const opens = bar.count === 1 && bar.compile !== null;
  return (
    <div ref={tip} class="flame-tip" role="tooltip">
      <p class="mono">{labelOf(bar)}</p>
      <p>
        <strong>{formatSeconds(lengthOf(bar))}</strong>
        {bar.unfinished && " when the log ended, unfinished"} ·{" "}
        <PhaseName phases={phases} name={bar.phase} />
      </p>
      <p class="muted">
        {opens ? `Click to open [${bar.compile}], with Shift to zoom` : "Click to zoom"}
      </p>
    </div>
  );
}
