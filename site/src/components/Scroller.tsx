import type { AriaRole, ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { MAX_SCROLL_PIXELS, rescale } from "./scroll-scale.ts";

/** Drawn beyond each edge, since the browser scrolls ahead of the page's script. */
export const OVERSCAN_ROWS = 20;
/** A longer step is taken to be the scroll bar's, which moves by a share of the whole. */
const LONGEST_STEP_PIXELS = 2500;
const REST_MS = 200;

interface Props {
  class: string;
  role: AriaRole;
  "aria-label": string;
  "aria-activedescendant"?: string | undefined;
  onKeyDown?: (event: KeyboardEvent) => void;
  rowPixels: number;
  total: number;
  /** Scrolled to whenever it is a new object. */
  start: { row: number } | null;
  onLook: (top: number, height: number) => void;
  /** Draws the rows from `first` up to `end`. */
  children: (first: number, end: number) => ComponentChildren;
}

/** Any number of rows. Wheel, keys and touch move them pixel for pixel, however many there are. */
export function Scroller({ rowPixels, total, start, onLook, children, ...attributes }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const [height, setHeight] = useState(0);
  const [, redraw] = useState({});
  // `offset` is into all of the rows, and `scrollTop` is where the element was at that time.
  const [at] = useState({ offset: 0, scrollTop: 0, start: null as Props["start"], resting: true });
  const [rests, setRests] = useState(0);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);

  const pixels = Math.min(total * rowPixels, MAX_SCROLL_PIXELS);
  const range = Math.max(total * rowPixels - height, 0);
  const scrollRange = Math.max(pixels - height, 0);
  const isNewStart = start !== at.start && height > 0;
  if (isNewStart) Object.assign(at, { start, offset: (start?.row ?? 0) * rowPixels });
  at.offset = Math.max(Math.min(at.offset, range), 0);
  // The scroll bar catches up only at rest, because moving it would cut a gesture short.
  if (isNewStart || at.resting) at.scrollTop = Math.round(rescale(at.offset, range, scrollRange));

  useLayoutEffect(() => {
    if (!element.current) return;
    const observer = new ResizeObserver(() => setHeight(element.current?.clientHeight ?? 0));
    observer.observe(element.current);
    setHeight(element.current.clientHeight);
    return () => observer.disconnect();
  }, []);

  const restingAt = at.resting ? at.scrollTop : null;
  useLayoutEffect(() => {
    if (element.current && (isNewStart || restingAt !== null)) {
      element.current.scrollTop = at.scrollTop;
    }
  }, [at, at.start, isNewStart, restingAt, rests]);

  useLayoutEffect(() => {
    if (height > 0) onLook(at.offset / rowPixels, height / rowPixels);
  });

  function rest() {
    at.resting = true;
    setRests((count) => count + 1);
  }

  function onScroll({ currentTarget: { scrollTop } }: { currentTarget: HTMLElement }) {
    const step = scrollTop - at.scrollTop;
    if (Math.abs(step) < 1) return;
    const isJump = Math.abs(step) > LONGEST_STEP_PIXELS || range === scrollRange;
    at.offset = isJump ? rescale(scrollTop, scrollRange, range) : at.offset + step;
    Object.assign(at, { scrollTop, resting: false });
    clearTimeout(timer.current);
    timer.current = setTimeout(rest, REST_MS);
    redraw({});
  }

  // The browser animates Home and End, and coming to rest on the way would stop them short.
  function onKeyDown(event: KeyboardEvent) {
    attributes.onKeyDown?.(event);
    if (event.defaultPrevented || event.altKey || !["Home", "End"].includes(event.key)) return;
    event.preventDefault();
    at.offset = event.key === "Home" ? 0 : range;
    rest();
  }

  const first = Math.max(Math.floor(at.offset / rowPixels) - OVERSCAN_ROWS, 0);
  const end = Math.min(Math.ceil((at.offset + height) / rowPixels) + OVERSCAN_ROWS, total);
  const top = first * rowPixels - at.offset + at.scrollTop;
  return (
    <div ref={element} {...attributes} tabIndex={0} onScroll={onScroll} onKeyDown={onKeyDown}>
      <div style={{ height: `${pixels}px` }}>
        <div style={{ top: `${top}px` }}>{children(first, end)}</div>
      </div>
    </div>
  );
}
