import { Text } from "@codemirror/state";
import { describe, expect, test } from "vitest";
import { decodeDocument } from "./document.ts";
import { findAll } from "./find.ts";
import { SLICE_SIZE } from "./slices.ts";

const { signal } = new AbortController();

describe("decoding", () => {
  test.each([
    ["nothing", ""],
    ["a final newline", "a\n\nb\n"],
    ["carriage returns", "a\r\nb\rc"],
    ["a character across two slices", `${"x".repeat(SLICE_SIZE - 1)}é\nend`],
    ["a line across three slices", `a\n${"x".repeat(2 * SLICE_SIZE)}\nb`],
  ])("keeps %s", async (_, source) => {
    const { text, longestLine } = await decodeDocument(new TextEncoder().encode(source), signal);
    const lines = source.split("\n");
    expect(text.eq(Text.of(lines))).toBe(true);
    expect(longestLine).toBe(Math.max(...lines.map((line) => line.length)));
  });
});

describe("finding", () => {
  const text = Text.of(["f(x) F(x)", "f.x"]);

  test("takes the needle literally, and minds case only when it has a capital", async () => {
    expect(await findAll(text, "f(x", signal)).toEqual([0, 5]);
    expect(await findAll(text, "F(x", signal)).toEqual([5]);
    expect(await findAll(text, "f.", signal)).toEqual([10]);
  });

  test.each([-6, -3, 0])("counts once a match that starts %d from a slice's end", async (shift) => {
    const long = Text.of([`${"x".repeat(SLICE_SIZE + shift)}needle tail`]);
    expect(await findAll(long, "needle", signal)).toEqual([SLICE_SIZE + shift]);
  });
});
