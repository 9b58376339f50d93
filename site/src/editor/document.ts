import { Text } from "@codemirror/state";
import { SLICE_SIZE, slices } from "./slices.ts";

/** CodeMirror loses its place in a line of megabytes, so longer lines are cut into several rows. */
export const MAX_ROW_LENGTH = 8000;

/** A text as rows, which are what CodeMirror calls lines, and as the lines that links count. */
export class TextDocument {
  readonly rows: Text;
  readonly longestRow: number;
  /** The rows that carry on the line of the row above, in order. */
  readonly #continuations: number[];

  constructor(rows: Text, longestRow: number, continuations: number[]) {
    this.rows = rows;
    this.longestRow = longestRow;
    this.#continuations = continuations;
  }

  get lineCount(): number {
    return this.rows.lines - this.#continuations.length;
  }

  lineOf(row: number): number {
    return row - countWhile(this.#continuations, (continuation) => continuation <= row);
  }

  firstRowOf(line: number): number {
    return line + countWhile(this.#continuations, (row, at) => row - at <= line);
  }

  startsLine(row: number): boolean {
    return this.lineOf(row) !== this.lineOf(row - 1);
  }

  /** The text between two offsets as it was written, without the cuts. */
  slice(from: number, to: number): string {
    const first = this.rows.lineAt(from).number;
    const pieces = this.rows.sliceString(from, to).split("\n");
    return pieces
      .map((piece, at) => (at > 0 && this.startsLine(first + at) ? "\n" : "") + piece)
      .join("");
  }
}

/** Lines end at LF alone, as they do for `tlview cat | sed -n`, so that line numbers agree. */
export async function decodeDocument(
  bytes: Uint8Array,
  signal: AbortSignal,
): Promise<TextDocument> {
  const decoder = new TextDecoder();
  const continuations: number[] = [];
  let text = Text.empty;
  let unfinished = "";
  let longestRow = 0;

  for await (const start of slices(bytes.length, signal)) {
    const end = start + SLICE_SIZE;
    const decoded = decoder.decode(bytes.subarray(start, end), { stream: end < bytes.length });
    const rows: string[] = [];
    for (let line of (unfinished + decoded).split("\n")) {
      longestRow = Math.max(longestRow, Math.min(line.length, MAX_ROW_LENGTH));
      while (line.length > MAX_ROW_LENGTH) {
        const cut = cutOffset(line);
        rows.push(line.slice(0, cut));
        continuations.push(text.lines + rows.length);
        line = line.slice(cut);
      }
      rows.push(line);
    }
    unfinished = rows.pop() ?? "";
    text = text.append(Text.of([...rows, ""]));
  }
  return new TextDocument(text.append(Text.of([unfinished])), longestRow, continuations);
}

/** Never between the halves of a surrogate pair. */
function cutOffset(line: string): number {
  const last = MAX_ROW_LENGTH - 1;
  return (line.codePointAt(last) ?? 0) > 0xffff ? last : MAX_ROW_LENGTH;
}

/** By bisection: `holds` is true of a first run of `items` and false of the rest. */
function countWhile(items: number[], holds: (item: number, at: number) => boolean): number {
  let low = 0;
  for (let high = items.length; low < high;) {
    const middle = (low + high) >> 1;
    if (holds(items[middle] ?? 0, middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
