import type { ReadAt } from "./core.ts";

/** The bytes of one source: once from start to end, then again by offset. */
export interface Input {
  size: number | null;
  /** A chunk is valid only until the next is asked for. */
  chunks: AsyncIterable<Uint8Array>;
  readAt: ReadAt;
}

export function readSlice(blob: Blob, offset: number, length: number): Uint8Array {
  return new Uint8Array(
    new FileReaderSync().readAsArrayBuffer(blob.slice(offset, offset + length)),
  );
}
