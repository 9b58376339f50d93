import type { Compiles, Frame } from "../../engine/api.ts";

export type ListedCompile = Compiles["compiles"][number];

export type TreeRow = { depth: number } & (
  | { compile: ListedCompile }
  /** A caller, and how many frames just above it were left out. */
  | { frame: Frame; elided: number }
);

/** How many callers a run of frames shows. The compile's own stack has them all. */
const CALLERS_SHOWN = 3;

/** Lays the tree out as rows, keeping only the compiles that are wanted and their callers. */
export function treeRows(
  { tree, compiles }: Compiles,
  wanted: (compile: ListedCompile) => boolean,
): TreeRow[] {
  const rows: TreeRow[] = [];
  // For each node on the path from the root, the rows that it adds if anything below is wanted.
  const waiting: TreeRow[][] = [];

  for (const { depth, frames, compiles: indexes } of tree) {
    const own = indexes.flatMap((index) => compiles[index] ?? []).filter(wanted);
    // A compile's row stands for the last frame, which is the compiled function itself.
    const callers = callerRows(own.length > 0 ? frames.slice(0, -1) : frames, depth);
    waiting.length = depth;
    waiting.push(callers);
    if (own.length === 0) continue;

    rows.push(...waiting.flat());
    waiting.fill([]);
    for (const compile of own) rows.push({ depth: depth + Math.min(callers.length, 1), compile });
  }
  return rows;
}

function callerRows(frames: Frame[], depth: number): TreeRow[] {
  // PyTorch's own frames between two of the user's say little about why something compiled.
  const telling = frames.filter(({ origin }, at) => origin !== "torch" || at === frames.length - 1);
  const shown = new Set(telling.slice(-CALLERS_SHOWN));
  let previous = -1;
  return frames.flatMap((frame, at) => {
    if (!shown.has(frame)) return [];
    const elided = at - previous - 1;
    previous = at;
    return { depth, frame, elided };
  });
}
