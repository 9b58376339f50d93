// The lazy graphs view's part of a link.
import type { Place } from "../../../links/link.ts";

export const EVERY_LINE = "all";
export const COMPILES_ONLY = "compiles";

/** Among the runs of every line, a run's row follows from its index. */
export function placeOfRun(index: number): Place {
  return { view: "lazy", item: EVERY_LINE, row: String(index + 1) };
}
