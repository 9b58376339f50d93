import { expect, test } from "vitest";
import type { Compiles, Frame, ListedCompile } from "../../engine/api.ts";
import { treeRows } from "./tree-rows.ts";

function frames(...names: string[]): Frame[] {
  return names.map((name) => ({
    file: "a.py",
    short_file: "a.py",
    line: 1,
    function: name,
    code: null,
    origin: name === "torch" ? "torch" : "user",
  }));
}

const LOG: Compiles = {
  compiles: ["0/0", "0/1", "1/0", "2/0"].map((id) => ({ id }) as ListedCompile),
  tree: [
    { depth: 0, frames: frames("run", "main", "epoch", "torch", "train", "torch"), compiles: [] },
    { depth: 1, frames: frames("step"), compiles: [0, 1] },
    { depth: 1, frames: frames("evaluate", "forward"), compiles: [2] },
    { depth: 0, frames: [], compiles: [3] },
  ],
};

function drawn(wanted: (compile: ListedCompile) => boolean): string[] {
  return treeRows(LOG, wanted).map((row) => {
    const text =
      "compile" in row
        ? String(row.compile.id)
        : (row.elided ? "…" : "") + String(row.frame.function);
    return " ".repeat(row.depth) + text;
  });
}

test("compiles stand under their callers, without PyTorch's own frames", () => {
  expect(drawn(() => true)).toEqual([
    "…main",
    "epoch",
    "train",
    " 0/0",
    " 0/1",
    " evaluate",
    "  1/0",
    "2/0",
  ]);
});

test("a filter keeps only the callers of what it matches", () => {
  expect(drawn(({ id }) => id === "1/0")).toEqual([
    "…main",
    "epoch",
    "train",
    " evaluate",
    "  1/0",
  ]);
  expect(drawn(({ id }) => id === "2/0")).toEqual(["2/0"]);
});
