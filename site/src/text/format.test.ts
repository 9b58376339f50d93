import { expect, test } from "vitest";
import { formatBytes, formatSeconds, plural, formatFineSeconds, formatPercent } from "./format.ts";

test.each([
  [0.0001, "<1 ms"],
  [0.0424, "42 ms"],
  [0.9996, "1.00 s"],
  [12.34, "12.3 s"],
  [59.99, "1 min 0 s"],
  [3725, "1 h 2 min"],
])("%d seconds read as %s", (seconds, text) => {
  expect(formatSeconds(seconds)).toBe(text);
});

test.each([
  [999, "999 B"],
  [1540, "1.5 kB"],
  [999_900, "1.0 MB"],
  [128_388_092, "128 MB"],
  [10.2e9, "10.2 GB"],
])("%d bytes read as %s", (bytes, text) => {
  expect(formatBytes(bytes)).toBe(text);
});

test("counts are grouped and agree with their noun", () => {
  expect(plural(1, "compile")).toBe("1 compile");
  expect(plural(1_234_567, "match", "matches")).toBe("1,234,567 matches");
});

test("fine times reach down to microseconds", () => {
  const times = [0.0001456, 0.0009996, 0.01234, 2].map(formatFineSeconds);
  expect(times).toEqual(["146 µs", "1.00 ms", "12.3 ms", "2.00 s"]);
});

test("a share too small to round up is still told from none", () => {
  expect([0, 1, 520].map((part) => formatPercent(part, 1000))).toEqual(["0%", "<1%", "52%"]);
});
