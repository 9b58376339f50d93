/** Small enough that a slice of text is handled within a frame or two. */
export const SLICE_SIZE = 1 << 20;

/** Yields the start of each slice of `length`, letting the page draw and take input in between. */
export async function* slices(length: number, signal: AbortSignal): AsyncIterable<number> {
  for (let start = 0; start < length && !signal.aborted; start += SLICE_SIZE) {
    yield start;
    if (start + SLICE_SIZE < length) await new Promise((resume) => setTimeout(resume));
  }
}
