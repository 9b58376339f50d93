// CodeMirror's own search runs to the end in one go, which takes seconds on a large text.
import type { Text } from "@codemirror/state";
import { SLICE_SIZE, slices } from "./slices.ts";

export const MAX_MATCHES = 100_000;

/** Where `needle` starts between `from` and `to`. Case matters only if it has a capital. */
export function matchesIn(text: Text, needle: string, from: number, to: number): number[] {
  if (needle === "") return [];
  const flags = needle === needle.toLowerCase() ? "gi" : "g";
  const pattern = new RegExp(needle.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), flags);
  const haystack = text.sliceString(from, Math.min(to + needle.length - 1, text.length));
  const found: number[] = [];
  for (const { index } of haystack.matchAll(pattern)) {
    if (found.push(from + index) === MAX_MATCHES) break;
  }
  return found;
}

export async function findAll(text: Text, needle: string, signal: AbortSignal): Promise<number[]> {
  let found: number[] = [];
  for await (const start of slices(needle === "" ? 0 : text.length, signal)) {
    found = found.concat(matchesIn(text, needle, start, start + SLICE_SIZE));
    if (found.length >= MAX_MATCHES) break;
  }
  return found.slice(0, MAX_MATCHES);
}
