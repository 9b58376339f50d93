// Turns the wheel, the pointer and the keyboard into moves of the flame chart.

const WHEEL_ZOOM = 0.002;
/** A trackpad's pinch arrives as a wheel event with Ctrl, in much smaller steps. */
const PINCH_ZOOM = 0.01;
const PIXELS_PER_WHEEL_LINE = 20;
const LEAST_DRAG = 4;
export const KEY_ZOOM = 1.5;
const KEY_PAN = 0.15;

export interface Point {
  x: number;
  y: number;
}

/** `anchor` and `fraction` are fractions of the width. */
export interface Gestures {
  /** Says whether anything moved. */
  zoom: (factor: number, anchor?: number) => boolean;
  pan: (fraction: number) => void;
  hover: (point: Point | null) => void;
  press: (point: Point, event: PointerEvent) => void;
}

export function listen(element: HTMLElement, gestures: Gestures, signal: AbortSignal): void {
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ) => element.addEventListener(type, listener, { signal, passive: false });
  const pointOf = ({ offsetX, offsetY }: MouseEvent): Point => ({ x: offsetX, y: offsetY });
  const fractionOf = (pixels: number) => pixels / element.clientWidth;

  on("wheel", (event) => {
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE;
    const [across, down] = [event.deltaX * unit, event.deltaY * unit];
    if (event.shiftKey || Math.abs(across) > Math.abs(down)) {
      gestures.pan(fractionOf(across || down));
    } else {
      const factor = Math.exp(down * (event.ctrlKey ? PINCH_ZOOM : WHEEL_ZOOM));
      // With nothing left to zoom out to, the wheel scrolls the page as usual.
      if (!gestures.zoom(factor, fractionOf(event.offsetX)) && down > 0 && !event.ctrlKey) return;
    }
    event.preventDefault();
  });

  // Where each pointer that is down last was: one drags, and two pinch.
  const held = new Map<number, number>();
  let dragged = false;
  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    held.set(event.pointerId, event.offsetX);
    dragged = held.size > 1;
  });
  on("pointermove", (event) => {
    const { pointerId, offsetX: x } = event;
    const last = held.get(pointerId);
    if (last === undefined) {
      gestures.hover(pointOf(event));
      return;
    }
    dragged ||= Math.abs(x - last) >= LEAST_DRAG;
    if (!dragged) return;
    held.set(pointerId, x);
    const other = [...held].find(([id]) => id !== pointerId)?.[1];
    if (other === undefined) gestures.pan(fractionOf(last - x));
    else if (x !== other) gestures.zoom(Math.abs((last - other) / (x - other)), fractionOf(other));
  });
  on("pointerup", (event) => {
    if (held.delete(event.pointerId) && !dragged) gestures.press(pointOf(event), event);
  });
  on("pointercancel", ({ pointerId }) => held.delete(pointerId));
  on("pointerleave", ({ pointerType }) => {
    if (pointerType !== "touch") gestures.hover(null);
  });

  const zoomIn = () => gestures.zoom(1 / KEY_ZOOM);
  const zoomOut = () => gestures.zoom(KEY_ZOOM);
  const left = () => gestures.pan(-KEY_PAN);
  const right = () => gestures.pan(KEY_PAN);
  const keys: Partial<Record<string, () => void>> = {
    ArrowUp: zoomIn,
    ArrowDown: zoomOut,
    ArrowLeft: left,
    ArrowRight: right,
    w: zoomIn,
    s: zoomOut,
    a: left,
    d: right,
    Escape: () => element.blur(),
  };
  on("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || !(event.key in keys)) return;
    event.preventDefault();
    keys[event.key]?.();
  });
}
