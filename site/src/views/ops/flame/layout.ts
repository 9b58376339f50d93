// Where the bars of a flame graph lie, in shares of its width.
import type { Answer, Frame } from "../../../engine/api.ts";

export const KINDS = { user: "Your code", library: "Other Python", cpp: "C++", op: "Operator" };

export interface Box {
  id: number;
  label: string;
  count: number;
  frame: Frame | undefined;
  kind: keyof typeof KINDS;
  depth: number;
  left: number;
  width: number;
}

/** By depth, and each row from left to right. */
export function rowsOf({ root, bars, frames }: Answer<"op_flame">): Box[][] {
  const whole = bars.find(({ id }) => id === root)?.count ?? 1;
  const rows: Box[][] = [];
  for (const { id, label, count, depth, start, frame: index } of bars) {
    const frame = index === null ? undefined : frames[index];
    const kind = id === 0 ? "library" : kindOf(frame);
    const width = Math.min(count / whole, 1);
    (rows[depth] ??= []).push({ id, label, count, frame, kind, depth, left: start / whole, width });
  }
  return rows;
}

function kindOf(frame: Frame | undefined): Box["kind"] {
  if (!frame) return "op";
  if (frame.symbol !== undefined) return "cpp";
  return frame.origin === "user" ? "user" : "library";
}

export function boxAt(rows: Box[][], depth: number, x: number): Box | undefined {
  return rows[depth]?.find(({ left, width }) => x >= left && x < left + width);
}

/** Where an arrow key leads: to the parent, the heaviest child, or along the row. */
export function neighbour(rows: Box[][], box: Box, key: string): Box | undefined {
  const { depth, left, width } = box;
  const row = rows[depth] ?? [];
  if (key === "ArrowUp") return boxAt(rows, depth - 1, left + width / 2);
  if (key === "ArrowDown") return boxAt(rows, depth + 1, left);
  if (key === "ArrowLeft") return row[row.indexOf(box) - 1];
  return key === "ArrowRight" ? row[row.indexOf(box) + 1] : undefined;
}
