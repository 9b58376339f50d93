// Zooms the flame chart in, across and out with real input events, and times the page's frames.

import type { Page } from "@playwright/test";

const WHEEL_STEPS = 60;
const WHEEL_PIXELS = 100;
const DRAG_STEPS = 40;

export interface Smoothness {
  /** The time from one frame to the next that 95 in 100 stay within. */
  frameMilliseconds: number;
  longestTaskMilliseconds: number;
  /** Without the time that a busy machine kept the thread waiting. */
  longestTaskCpuMilliseconds: number;
}

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Wall time and CPU time, in microseconds. */
  dur?: number;
  tdur?: number;
}

/** `page` shows the flame chart. */
export async function zoomThrough(page: Page): Promise<Smoothness> {
  const box = await page.locator("canvas").boundingBox();
  const browser = page.context().browser();
  if (!box || !browser) throw new Error("the flame chart is not shown");
  const y = box.y + box.height / 2;
  await page.mouse.move(box.x + box.width * 0.7, y);

  // The page's own observer hears only of tasks over 50 ms, so the browser's trace is read.
  await browser.startTracing(page, {
    categories: ["disabled-by-default-devtools.timeline", "devtools.timeline"],
  });
  const frames = await page.evaluateHandle(recordFrames);
  for (let step = 0; step < WHEEL_STEPS; step++) {
    await page.mouse.wheel(0, -WHEEL_PIXELS);
    if (step !== WHEEL_STEPS / 3) continue;
    await page.mouse.down();
    await page.mouse.move(box.x + box.width * 0.1, y, { steps: DRAG_STEPS });
    await page.mouse.up();
  }
  for (let step = 0; step < WHEEL_STEPS; step++) await page.mouse.wheel(0, WHEEL_PIXELS);
  const gaps = (await frames.jsonValue()).toSorted((a, b) => a - b);
  const trace = JSON.parse((await browser.stopTracing()).toString()) as {
    traceEvents: TraceEvent[];
  };

  return {
    frameMilliseconds: gaps[Math.floor(gaps.length * 0.95)] ?? NaN,
    longestTaskMilliseconds: longestMainTask(trace.traceEvents, "dur") / 1000,
    longestTaskCpuMilliseconds: longestMainTask(trace.traceEvents, "tdur") / 1000,
  };
}

/** Runs inside the page. The list grows by the length of each frame. */
function recordFrames(): number[] {
  const gaps: number[] = [];
  const after = (last: number) =>
    requestAnimationFrame((now) => {
      gaps.push(now - last);
      after(now);
    });
  requestAnimationFrame(after);
  return gaps;
}

function longestMainTask(events: TraceEvent[], clock: "dur" | "tdur"): number {
  const main = events.find(({ name }) => name === "FireAnimationFrame");
  if (!main) throw new Error("the trace holds no frame");
  return events
    .filter(({ name, pid, tid }) => name === "RunTask" && pid === main.pid && tid === main.tid)
    .reduce((longest, task) => Math.max(longest, task[clock] ?? 0), 0);
}
