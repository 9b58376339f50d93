import { expect, test, vi } from "vitest";
import type { Timeline } from "../../engine/api.ts";
import { BarSupply, type FetchBars } from "./bar-supply.ts";

const WIDTH = 1000;
const NO_BARS: Timeline = {
  process: "",
  seconds: 100,
  depth: 0,
  phases: [],
  start: 0,
  end: 100,
  bars: [],
};

function supplied() {
  const fetchBars = vi.fn<FetchBars>().mockResolvedValue(NO_BARS);
  const whole = { start: 0, end: 100, width: WIDTH, bars: [] };
  return { fetchBars, supply: new BarSupply(whole, fetchBars, vi.fn()) };
}

test("of the ranges wanted during a request, only the last is fetched", async () => {
  const { fetchBars, supply } = supplied();
  await Promise.all([10, 20, 30, 40].map((start) => supply.want({ start, end: start + 4 }, WIDTH)));
  expect(fetchBars.mock.calls.flat()).toEqual([
    { start: 9, end: 15, width: 1500 },
    { start: 39, end: 45, width: 1500 },
  ]);
});

test("a short pan and a return to the whole need no request", async () => {
  const { fetchBars, supply } = supplied();
  await supply.want({ start: 10, end: 14 }, WIDTH);
  await supply.want({ start: 10.5, end: 14.5 }, WIDTH);
  await supply.want({ start: 0, end: 100 }, WIDTH);
  expect(fetchBars).toHaveBeenCalledTimes(1);
  expect(supply.fine).toBe(supply.whole);
});

test("a failed request does not block the next", async () => {
  const { fetchBars, supply } = supplied();
  fetchBars.mockRejectedValueOnce(new Error("refused"));
  await expect(supply.want({ start: 10, end: 14 }, WIDTH)).rejects.toThrow("refused");
  await supply.want({ start: 10, end: 14 }, WIDTH);
  expect(supply.fine.start).toBe(9);
});
