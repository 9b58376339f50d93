import { describe, expect, test } from "vitest";
import { decodeDocument, MAX_ROW_LENGTH } from "./document.ts";
import { findAll } from "./find.ts";
import { SLICE_SIZE } from "./slices.ts";

const { signal } = new AbortController();

function decode(source: string) {
  return decodeDocument(new TextEncoder().encode(source), signal);
}

describe("decoding", () => {
  test.each([
    ["nothing", ""],
    ["a final newline", "a\n\nb\n"],
    ["carriage returns", "a\r\nb\rc"],
    ["a character across two slices", `${"x".repeat(SLICE_SIZE - 1)}é\nend`],
    ["a line across three slices", `a\n${"x".repeat(2 * SLICE_SIZE)}\nb`],
  ])("keeps %s", async (_, source) => {
    const document = await decode(source);
    expect(document.slice(0, document.rows.length) === source).toBe(true);
    expect(document.lineCount).toBe(source.split("\n").length);
  });

  test("a long line takes several rows and keeps one number", async () => {
    const long = "x".repeat(2 * MAX_ROW_LENGTH + 1);
    const document = await decode(`a\n${long}\n${long}\nb`);
    const rows = Array.from({ length: document.rows.lines }, (_, at) => at + 1);
    expect(rows.map((row) => document.lineOf(row))).toEqual([1, 2, 2, 2, 3, 3, 3, 4]);
    expect([1, 2, 3, 4].map((line) => document.firstRowOf(line))).toEqual([1, 2, 5, 8]);
  });

  test("a cut never halves a character", async () => {
    const { rows } = await decode(`${"x".repeat(MAX_ROW_LENGTH - 1)}🔥`);
    expect(rows.line(2).text).toBe("🔥");
  });
});

describe("finding", () => {
  async function starts(source: string, needle: string): Promise<number[]> {
    return (await findAll(await decode(source), needle, signal)).map(({ from }) => from);
  }

  test("takes the needle literally, and minds case only when it has a capital", async () => {
    const source = "f(x) F(x)\nf.x";
    expect(await starts(source, "f(x")).toEqual([0, 5]);
    expect(await starts(source, "F(x")).toEqual([5]);
    expect(await starts(source, "f.")).toEqual([10]);
  });

  test("matches across a cut, but not across a line end", async () => {
    const before = MAX_ROW_LENGTH - 3;
    expect(await starts(`${"x".repeat(before)}needle`, "needle")).toEqual([before]);
    expect(await starts("a\naa", "aa")).toEqual([2]);
  });

  test.each([-6, -3, 0])("counts once a match that starts %d from a slice's end", async (shift) => {
    const source = `${"\n".repeat(SLICE_SIZE + shift)}needle tail`;
    expect(await starts(source, "needle")).toEqual([SLICE_SIZE + shift]);
  });
});
