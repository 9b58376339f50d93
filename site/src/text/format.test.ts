import { expect, test } from "vitest";
import { plural, formatPercent } from "./format.ts";

test("counts are grouped and agree with their noun", () => {
  expect(plural(1, "compile")).toBe("1 compile");
  expect(plural(1_234_567, "match", "matches")).toBe("1,234,567 matches");
});

test("a share too small to round up is still told from none", () => {
  expect([0, 1, 520].map((part) => formatPercent(part, 1000))).toEqual(["0%", "<1%", "52%"]);
});
