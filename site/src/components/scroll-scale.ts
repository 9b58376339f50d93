// Browsers limit an element's height, so a long list is scrolled through a shorter stand-in.

export const MAX_SCROLL_PIXELS = 4_000_000;
/** Near each end the two move alike, so that small steps reach the end of both together. */
const END_PIXELS = 100_000;

/** Maps an offset in a range of `from` pixels to one in a range of `to`. */
export function rescale(offset: number, from: number, to: number): number {
  if (from === to || offset <= END_PIXELS) return offset;
  if (offset >= from - END_PIXELS) return to - (from - offset);
  return END_PIXELS + ((offset - END_PIXELS) * (to - 2 * END_PIXELS)) / (from - 2 * END_PIXELS);
}
