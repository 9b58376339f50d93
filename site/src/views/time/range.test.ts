import { expect, test } from "vitest";
import { formatRange, lengthOf, panned, parseRange, roundStep, within, zoomed } from "./range.ts";

test("zooming keeps the time under the pointer in place", () => {
  expect(zoomed({ start: 10, end: 30 }, 0.5, 0.25)).toEqual({ start: 12.5, end: 22.5 });
});

test("zooming stops at a length that can still be drawn, without drifting", () => {
  const closest = zoomed({ start: 0, end: 2 }, 0);
  expect(lengthOf(closest)).toBeGreaterThan(0);
  expect(zoomed(closest, 0.5).start).toBeCloseTo(closest.start, 12);
});

test("a range is slid back into the timeline before it is shortened", () => {
  expect(within(panned({ start: 6, end: 9 }, 1), 10)).toEqual({ start: 7, end: 10 });
  expect(within({ start: -5, end: 50 }, 10)).toEqual({ start: 0, end: 10 });
});

test("ticks fall on round times", () => {
  expect([0.011, 0.3, 1, 6].map(roundStep)).toEqual([0.02, 0.5, 1, 10]);
});

test("a link keeps as many digits as the zoom needs", () => {
  expect(formatRange({ start: 1.23456789, end: 101.3 })).toBe("1.23-101.30");
  const narrow = { start: 3600.00001, end: 3600.00003 };
  expect(parseRange(formatRange(narrow))).toEqual(narrow);
});

test.each(["", "3", "3-2", "a-b", "1-Infinity"])("'%s' is not a range", (text) => {
  expect(parseRange(text)).toBeUndefined();
});
