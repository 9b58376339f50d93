import type { Bar, Timeline } from "../../engine/api.ts";
import { toFailure } from "../../engine/protocol.ts";
import { BarSupply, type FetchBars } from "./bar-supply.ts";
import { listen, type Point } from "./gestures.ts";
import { AXIS_HEIGHT, paint, type Palette, paletteOf, ROW_HEIGHT } from "./paint.ts";
import { lengthOf, panned, type Range, within, zoomed } from "./range.ts";

/** How long a gesture must pause before its range is reported. */
const SETTLE_MS = 200;
/** A bar a pixel wide can be pointed at from this far away. */
const POINTER_SLACK = 2;

export interface Hover extends Point {
  bar: Bar;
}

interface Options {
  canvas: HTMLCanvasElement;
  /** All of it, as fetched for `width` pixels. */
  timeline: Timeline;
  width: number;
  fetchBars: FetchBars;
  onHover: (hover: Hover | null) => void;
  onOpen: (bar: Bar) => void;
  /** Null when the whole timeline is shown. */
  onSettle: (range: Range | null) => void;
  onError: (message: string) => void;
}

/** The flame chart's canvas. It lives outside Preact, so that a gesture renders no component. */
export class Chart {
  readonly #options: Options;
  readonly #supply: BarSupply;
  readonly #alive = new AbortController();
  readonly #resizes = new ResizeObserver(() => this.#resize());
  #palette: Palette;
  #range: Range;
  #size = { width: 0, height: 0 };
  #hovered: Bar | undefined;
  #frame = 0;
  #settling: ReturnType<typeof setTimeout> | undefined;

  constructor(options: Options) {
    const { canvas, timeline, width, fetchBars } = (this.#options = options);
    const { signal } = this.#alive;
    this.#range = within({ start: 0, end: Infinity }, timeline.seconds);
    this.#supply = new BarSupply({ ...this.#range, width, bars: timeline.bars }, fetchBars, () =>
      this.#redraw(),
    );
    this.#palette = paletteOf(canvas, timeline.phases);

    const restyle = () => {
      this.#palette = paletteOf(canvas, timeline.phases);
      this.#redraw();
    };
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", restyle, { signal });
    this.#resizes.observe(canvas);
    listen(
      canvas,
      {
        zoom: (factor, anchor) => this.zoom(factor, anchor),
        pan: (fraction) => this.#move(panned(this.#range, fraction)),
        hover: (point) => this.#hover(point),
        press: (point, event) => this.#press(point, event),
      },
      signal,
    );
  }

  /** Follows a link, and so is not reported back. Without a range, shows everything. */
  show(range: Range = this.#supply.whole): void {
    clearTimeout(this.#settling);
    this.#settling = undefined;
    this.#setRange(range);
  }

  zoom(factor: number, anchor?: number): boolean {
    return this.#move(zoomed(this.#range, factor, anchor));
  }

  reset(): void {
    this.#move(this.#supply.whole);
  }

  destroy(): void {
    this.#alive.abort();
    this.#resizes.disconnect();
    clearTimeout(this.#settling);
    cancelAnimationFrame(this.#frame);
  }

  #move(range: Range): boolean {
    const before = this.#range;
    this.#setRange(range);
    if (this.#range.start === before.start && this.#range.end === before.end) return false;
    this.#hover(null);
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.#settle(), SETTLE_MS);
    return true;
  }

  #settle(): void {
    if (this.#settling === undefined) return;
    clearTimeout(this.#settling);
    this.#settling = undefined;
    const isWhole = lengthOf(this.#range) >= lengthOf(this.#supply.whole);
    this.#options.onSettle(isWhole ? null : this.#range);
  }

  #setRange(range: Range): void {
    this.#range = within(range, this.#supply.whole.end);
    this.#redraw();
    if (this.#size.width === 0) return;
    this.#supply
      .want(this.#range, this.#size.width)
      .catch((error: unknown) => this.#options.onError(toFailure(error).message));
  }

  #barAt({ x, y }: Point): Bar | undefined {
    const pixel = lengthOf(this.#range) / this.#size.width;
    const depth = Math.floor((y - AXIS_HEIGHT) / ROW_HEIGHT);
    return this.#supply.barAt(this.#range.start + x * pixel, depth, POINTER_SLACK * pixel);
  }

  #hover(point: Point | null): void {
    const bar = point ? this.#barAt(point) : undefined;
    if (bar !== this.#hovered) this.#redraw();
    this.#hovered = bar;
    this.#options.onHover(bar && point ? { ...point, bar } : null);
  }

  #press(point: Point, { shiftKey, pointerType }: PointerEvent): void {
    const bar = this.#barAt(point);
    // A finger cannot hover, so its first tap shows the tooltip.
    if (!bar || (pointerType === "touch" && bar !== this.#hovered)) {
      this.#hover(point);
    } else if (shiftKey || bar.count > 1 || bar.compile === null) {
      this.#move(zoomed(bar, 1.05));
    } else {
      this.#settle(); // So that Back returns to this range.
      this.#options.onOpen(bar);
    }
  }

  #resize(): void {
    const { canvas } = this.#options;
    this.#size = { width: canvas.clientWidth, height: canvas.clientHeight };
    canvas.width = Math.round(this.#size.width * devicePixelRatio);
    canvas.height = Math.round(this.#size.height * devicePixelRatio);
    this.#setRange(this.#range);
    this.#paint(); // Resizing clears a canvas, and the next frame would be too late.
  }

  #redraw(): void {
    if (this.#alive.signal.aborted) return;
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#paint();
    });
  }

  #paint(): void {
    const context = this.#options.canvas.getContext("2d");
    if (!context || this.#size.width === 0) return;
    const scale = context.canvas.width / this.#size.width;
    context.setTransform(scale, 0, 0, scale, 0, 0);
    const { whole, fine } = this.#supply;
    paint(context, {
      ...this.#size,
      range: this.#range,
      whole,
      fine,
      hovered: this.#hovered,
      palette: this.#palette,
    });
  }
}
