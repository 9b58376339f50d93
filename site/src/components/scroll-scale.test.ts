import { expect, test } from "vitest";
import { MAX_SCROLL_PIXELS, rescale } from "./scroll-scale.ts";

test("the stand-in keeps both ends and the middle, and maps back", () => {
  const whole = 180_000_000;
  const shrunk = (offset: number) => rescale(offset, whole, MAX_SCROLL_PIXELS);
  expect([0, 500, whole / 2, whole - 500, whole].map(shrunk)).toEqual([
    0, 500, 2_000_000, 3_999_500, 4_000_000,
  ]);
  expect(rescale(shrunk(12_345_678), MAX_SCROLL_PIXELS, whole)).toBeCloseTo(12_345_678);
});
