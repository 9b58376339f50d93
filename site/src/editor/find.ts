// CodeMirror's own search runs to the end in one go, which takes seconds on a large text.
import { escapeForPattern } from "../text/filter.ts";
import type { TextDocument } from "./document.ts";
import { SLICE_SIZE, slices } from "./slices.ts";

export const MAX_MATCHES = 100_000;

export interface Span {
  from: number;
  to: number;
}

/** The matches that start within a span. Case matters only if `needle` has a capital. */
export function matchesIn(document: TextDocument, needle: string, { from, to }: Span): Span[] {
  if (needle === "") return [];
  // A match may run over the place where a long line was cut, but not over a real line end.
  const source = needle.split("").map(escapeForPattern).join("\\n?");
  const pattern = new RegExp(source, needle === needle.toLowerCase() ? "gi" : "g");
  const { rows } = document;
  const haystack = rows.sliceString(from, Math.min(to + needle.length, rows.length));

  const found: Span[] = [];
  while (found.length < MAX_MATCHES) {
    const match = pattern.exec(haystack);
    if (!match || from + match.index >= to) break;
    const span = { from: from + match.index, to: from + pattern.lastIndex };
    const crossesLines =
      match[0].includes("\n") && document.slice(span.from, span.to).includes("\n");
    if (crossesLines) pattern.lastIndex = match.index + 1;
    else found.push(span);
  }
  return found;
}

export async function findAll(
  document: TextDocument,
  needle: string,
  signal: AbortSignal,
): Promise<Span[]> {
  let found: Span[] = [];
  for await (const from of slices(needle === "" ? 0 : document.rows.length, signal)) {
    found = found.concat(matchesIn(document, needle, { from, to: from + SLICE_SIZE }));
    if (found.length >= MAX_MATCHES) break;
  }
  return found.slice(0, MAX_MATCHES);
}
