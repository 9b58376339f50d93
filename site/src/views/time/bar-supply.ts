import type { Bar, Timeline } from "../../engine/api.ts";
import { lengthOf, type Range, within, zoomed } from "./range.ts";

export type FetchBars = (request: Range & { width: number }) => Promise<Timeline>;

/** Bars are fetched for this many times the visible range, so that a pan has them at hand. */
const MARGIN = 1.5;
/** How far the bars at hand may be stretched before finer ones are fetched. */
const MOST_STRETCH = 1.25;

/** The bars for one range at one level of detail. */
export interface Layer extends Range {
  bars: Bar[];
  width: number;
}

/**
 * Always has something to draw: the whole timeline coarsely, and the latest range finely. One
 * request is out at a time, so a fast gesture never builds a queue in the worker.
 */
export class BarSupply {
  readonly whole: Layer;
  #fine: Layer;
  #wanted: { range: Range; width: number } | null = null;
  #fetching = false;
  readonly #fetch: FetchBars;
  readonly #onArrival: () => void;

  constructor(whole: Layer, fetch: FetchBars, onArrival: () => void) {
    this.whole = this.#fine = whole;
    this.#fetch = fetch;
    this.#onArrival = onArrival;
  }

  get fine(): Layer {
    return this.#fine;
  }

  /** Settles when the bars for the last range asked for have come; fails if a request does. */
  async want(range: Range, width: number): Promise<void> {
    this.#wanted = { range, width };
    if (this.#fetching) return;
    this.#fetching = true;
    try {
      for (let next = this.#take(); next; next = this.#take()) await this.#refine(next);
    } finally {
      this.#fetching = false;
    }
  }

  barAt(time: number, depth: number, slack: number): Bar | undefined {
    const { bars } = time >= this.#fine.start && time <= this.#fine.end ? this.#fine : this.whole;
    const near = (reach: number) =>
      bars.find(
        (bar) => bar.depth === depth && bar.start - reach <= time && time <= bar.end + reach,
      );
    return near(0) ?? near(slack);
  }

  #take() {
    const wanted = this.#wanted;
    this.#wanted = null;
    return wanted;
  }

  async #refine({ range, width }: { range: Range; width: number }): Promise<void> {
    if (serves(this.#fine, range, width)) return;
    if (serves(this.whole, range, width)) {
      this.#fine = this.whole;
    } else {
      const padded = within(zoomed(range, MARGIN), this.whole.end);
      const request = { ...padded, width: Math.ceil((width * lengthOf(padded)) / lengthOf(range)) };
      this.#fine = { ...request, bars: (await this.#fetch(request)).bars };
    }
    this.#onArrival();
  }
}

function serves(layer: Layer, range: Range, width: number): boolean {
  const pixel = lengthOf(range) / width;
  const covers = layer.start <= range.start + pixel && layer.end >= range.end - pixel;
  return covers && lengthOf(layer) / layer.width <= pixel * MOST_STRETCH;
}
