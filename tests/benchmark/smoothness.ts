// Times a page's frames and tasks while it is given real input events.

import type { Page } from "@playwright/test";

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

export async function smoothnessOf(page: Page, gestures: () => Promise<void>): Promise<Smoothness> {
  const browser = page.context().browser();
  if (!browser) throw new Error("the page has no browser");
  // The page's own observer hears only of tasks over 50 ms, so the browser's trace is read.
  await browser.startTracing(page, {
    categories: ["disabled-by-default-devtools.timeline", "devtools.timeline"],
  });
  const frames = await page.evaluateHandle(recordFrames);
  await gestures();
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
