// The stretch of the timeline that the flame chart shows, and the ways of moving it.

/** In seconds. */
export interface Range {
  start: number;
  end: number;
}

/** PyTorch's clock ticks in microseconds, so there is nothing to see in less than a few. */
const SHORTEST = 1e-5;

export function lengthOf({ start, end }: Range): number {
  return end - start;
}

/** Slides `range`, and shortens it if need be, to lie within a timeline of `total` seconds. */
export function within(range: Range, total: number): Range {
  const length = Math.max(Math.min(lengthOf(range), total), SHORTEST);
  const start = Math.max(Math.min(range.start, total - length), 0);
  return { start, end: start + length };
}

/** The time at `anchor`, a fraction of the width, stays where it is. */
export function zoomed(range: Range, factor: number, anchor = 0.5): Range {
  const length = Math.max(lengthOf(range) * factor, SHORTEST);
  const start = range.start + (lengthOf(range) - length) * anchor;
  return { start, end: start + length };
}

/** By a fraction of the width. */
export function panned(range: Range, fraction: number): Range {
  const shift = lengthOf(range) * fraction;
  return { start: range.start + shift, end: range.end + shift };
}

/** The lowest round number of seconds that is at least `least`. */
export function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((multiple) => multiple * power >= least) ?? 10);
}

/** For a link: precise to about a pixel, and no longer. */
export function formatRange(range: Range): string {
  const decimals = Math.max(Math.ceil(4 - Math.log10(lengthOf(range))), 0);
  return `${range.start.toFixed(decimals)}-${range.end.toFixed(decimals)}`;
}

export function parseRange(text = ""): Range | undefined {
  const [start = NaN, end = NaN] = text.split("-").map(Number);
  return start < end && Number.isFinite(end) ? { start, end } : undefined;
}
