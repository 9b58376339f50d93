import type { Compiles, Frame, ListedCompile } from "../../engine/api.ts";

export type TreeRow = { depth: number } & (
  | { compile: ListedCompile }
  /** A caller, and whether callers just above it were left out. */
  | { frame: Frame; elided: boolean }
);

/** How many callers a run of frames shows. The compile's own stack has them all. */
const CALLERS_SHOWN = 3;

/** Lays the tree out as rows, keeping only the compiles that are wanted and their callers. */
export function treeRows(
  { tree, compiles }: Compiles,
  wanted: (compile: ListedCompile) => boolean,
): TreeRow[] {
  const rows: TreeRow[] = [];
  // For each node on the path from the root: its callers' rows, held back until something below
  // is wanted, and the depth at which its children are drawn.
  const path: { waiting: TreeRow[]; childDepth: number }[] = [];

  for (const node of tree) {
    path.length = node.depth;
    const own = node.compiles.flatMap((index) => compiles[index] ?? []).filter(wanted);
    const top = path.at(-1)?.childDepth ?? 0;
    // A compile's row stands for the last frame, which is the compiled function itself.
    const callers = callerRows(own.length > 0 ? node.frames.slice(0, -1) : node.frames, top);
    const depth = top + Math.min(callers.length, 1);
    path.push({ waiting: callers, childDepth: depth + Math.min(own.length, 1) });
    if (own.length === 0) continue;

    for (const { waiting } of path) rows.push(...waiting.splice(0));
    for (const compile of own) rows.push({ depth, compile });
  }
  return rows;
}

/** PyTorch's own frames are left out: they say little about why something was compiled. */
function callerRows(frames: Frame[], depth: number): TreeRow[] {
  const callers = frames.filter(({ origin }) => origin !== "torch");
  const hidden = callers.length - CALLERS_SHOWN;
  return callers
    .slice(-CALLERS_SHOWN)
    .map((frame, at) => ({ depth, frame, elided: at === 0 && hidden > 0 }));
}
