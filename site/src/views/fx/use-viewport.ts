import type { RefObject } from "preact";
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Drawing, Point, Rectangle } from "./layout.ts";

const LEAST_ZOOM = 0.02;
const MOST_ZOOM = 2;
const WHEEL_ZOOM = 0.004;
const LEAST_DRAG = 4;
/** Panning leaves this many pixels of the drawing in the pane. */
const LEAST_SEEN = 80;

/** The point of the drawing at the pane's top left, and how large the drawing is shown. */
export interface Camera extends Point {
  zoom: number;
}

/** Pans by dragging and by the wheel, and zooms by pinching or by the wheel with Ctrl. */
export function useViewport(pane: RefObject<HTMLElement | null>, { width, height }: Drawing) {
  const [camera, setCamera] = useState<Camera>({ x: 0, y: 0, zoom: 1 });
  const [size, setSize] = useState({ width: 0, height: 0 });
  /** Whether the press that is ending was a drag, and so is no click. */
  const dragged = useRef(false);

  /** Both take pixels of the pane. */
  const pan = useCallback(
    (across: number, down: number) => {
      setCamera(({ x, y, zoom }) => {
        const within = (at: number, paneLength: number, length: number) =>
          Math.max(Math.min(at, length - LEAST_SEEN / zoom), (LEAST_SEEN - paneLength) / zoom);
        return {
          x: within(x + across / zoom, pane.current?.clientWidth ?? 0, width),
          y: within(y + down / zoom, pane.current?.clientHeight ?? 0, height),
          zoom,
        };
      });
    },
    [pane, width, height],
  );
  const zoomAt = useCallback((factor: number, anchor: Point) => {
    setCamera(({ x, y, zoom: was }) => {
      const zoom = Math.min(Math.max(was * factor, Math.min(LEAST_ZOOM, was)), MOST_ZOOM);
      const change = 1 / was - 1 / zoom;
      return { x: x + anchor.x * change, y: y + anchor.y * change, zoom };
    });
  }, []);

  useLayoutEffect(() => {
    const element = pane.current;
    if (!element) return undefined;
    const measure = () => setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);

    const listening = new AbortController();
    const options = { signal: listening.signal, passive: false };
    const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
      const { left, top } = element.getBoundingClientRect();
      return { x: clientX - left, y: clientY - top };
    };
    const onWheel = (event: WheelEvent) => {
      event.preventDefault();
      if (event.ctrlKey || event.metaKey)
        zoomAt(Math.exp(-event.deltaY * WHEEL_ZOOM), pointOf(event));
      else pan(event.deltaX, event.deltaY);
    };

    const held = new Map<number, Point>();
    const distance = (one: Point, other: Point) => Math.hypot(one.x - other.x, one.y - other.y);
    const onDown = (event: PointerEvent) => {
      if (event.button === 0) held.set(event.pointerId, pointOf(event));
      dragged.current = false;
    };
    const onMove = (event: PointerEvent) => {
      const [last, now] = [held.get(event.pointerId), pointOf(event)];
      if (!last || !(dragged.current ||= distance(last, now) >= LEAST_DRAG)) return;
      held.set(event.pointerId, now);
      const other = [...held].find(([id]) => id !== event.pointerId)?.[1];
      if (other) zoomAt(distance(now, other) / (distance(last, other) || 1), other);
      else pan(last.x - now.x, last.y - now.y);
    };
    const onUp = ({ pointerId }: PointerEvent) => held.delete(pointerId);

    element.addEventListener("wheel", onWheel, options);
    element.addEventListener("pointerdown", onDown, options);
    addEventListener("pointermove", onMove, options);
    addEventListener("pointerup", onUp, options);
    addEventListener("pointercancel", onUp, options);
    return () => {
      observer.disconnect();
      listening.abort();
    };
  }, [pane, pan, zoomAt]);

  const { x, y, zoom } = camera;
  const inView: Rectangle = { x, y, width: size.width / zoom, height: size.height / zoom };
  const zoomBy = (factor: number) => zoomAt(factor, { x: size.width / 2, y: size.height / 2 });
  return { size, zoom, inView, dragged, setCamera, pan, zoomBy };
}
