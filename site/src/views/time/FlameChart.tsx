import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, Switch, ZoomButtons } from "../../components/Button.tsx";
import { Notice } from "../../components/Notice.tsx";
import { useShortcuts } from "../../components/use-shortcuts.ts";
import type { Timeline } from "../../engine/api.ts";
import { useLog, useNavigation } from "../../session/context.ts";
import { formatSeconds } from "../../text/format.ts";
import { PhaseName } from "./PhaseName.tsx";
import { Chart, type Hover } from "./chart.ts";
import { KEY_ZOOM } from "./gestures.ts";
import { AXIS_HEIGHT, labelOf, ROW_HEIGHT } from "./paint.ts";
import { formatRange, lengthOf, parseRange, zoomed } from "./range.ts";

/** Browsers refuse a very tall canvas. */
const MOST_ROWS = 200;

interface Props {
  /** All of it, as fetched for `width` pixels. */
  timeline: Timeline;
  width: number;
}

/** Keeps a Chart and the link in step. */
export function FlameChart({ timeline, width }: Props) {
  const { engine } = useLog();
  const navigation = useNavigation();
  const { place } = navigation;
  const { process, compile, range } = place;
  const keep_idle = place.idle !== undefined;
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart>(null);
  const latest = useRef(navigation);
  latest.current = navigation;
  const [hover, setHover] = useState<Hover | null>(null);
  const [error, setError] = useState<string>();

  useLayoutEffect(() => {
    if (!canvas.current) return undefined;
    const created = (chart.current = new Chart({
      canvas: canvas.current,
      timeline,
      width,
      fetchBars: (request) => engine.query({ query: "timeline", process, keep_idle, ...request }),
      onHover: setHover,
      onError: setError,
      onOpen: (bar) => latest.current.goTo({ view: "compiles", compile: bar.compile ?? undefined }),
      onSettle(shown) {
        const { place, moveTo } = latest.current;
        moveTo({ ...place, compile: undefined, range: shown ? formatRange(shown) : undefined });
      },
    }));
    return () => created.destroy();
  }, [engine, timeline, width, process, keep_idle]);

  useLayoutEffect(() => {
    setError(undefined);
    if (range !== undefined || compile === undefined) {
      chart.current?.show(parseRange(range));
      return undefined;
    }
    let current = true;
    engine.query({ query: "timeline", process, keep_idle, compile, width: 1 }).then(
      (found) => current && chart.current?.show(zoomed(found, 1.05)),
      () => current && setError("The log has no timing events for the linked compile."),
    );
    return () => {
      current = false;
    };
  }, [engine, timeline, process, keep_idle, compile, range]);

  const zoomIn = () => chart.current?.zoom(1 / KEY_ZOOM);
  const zoomOut = () => chart.current?.zoom(KEY_ZOOM);
  const reset = () => chart.current?.reset();
  useShortcuts({ "+": zoomIn, "=": zoomIn, "-": zoomOut, "0": reset });

  return (
    <>
      {error && <Notice severity="warning" text={error} />}
      <div class="flame" data-pointing={hover !== null}>
        <canvas
          ref={canvas}
          role="application"
          aria-label="Flame chart. Arrow keys zoom and pan. The tables below hold its totals."
          tabIndex={0}
          style={{ height: `${AXIS_HEIGHT + Math.min(timeline.depth, MOST_ROWS) * ROW_HEIGHT}px` }}
        />
        {hover && <Tooltip hover={hover} phases={timeline.phases} />}
      </div>
      <div class="inline">
        <ZoomButtons zoomIn={zoomIn} zoomOut={zoomOut} />
        <Button onClick={reset}>Show all</Button>
        <Switch on={keep_idle} sets={{ idle: keep_idle ? undefined : "1", range: undefined }}>
          Time between compiles
        </Switch>
        <p class="muted flame-hint">
          Scroll or <kbd>+</kbd> <kbd>-</kbd> to zoom, drag to pan, click to open a compile.
          {timeline.depth > MOST_ROWS && ` Steps nested over ${MOST_ROWS} deep are not drawn.`}
        </p>
      </div>
    </>
  );
}

const OFFSET = 14;

function Tooltip({ hover: { bar, x, y }, phases }: { hover: Hover; phases: string[] }) {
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
