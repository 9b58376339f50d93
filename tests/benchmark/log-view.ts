// Opens the log view and scrolls it with real input events.

import type { Page } from "@playwright/test";
import { type Smoothness, smoothnessOf } from "./smoothness.ts";

const WHEEL_STEPS = 60;
const WHEEL_PIXELS = 300;
const JUMPS = 40;

export interface LogViewRun extends Smoothness {
  firstRowsMilliseconds: number;
  scanMilliseconds: number;
}

/** `page` shows the overview of a console log. */
export async function scrollThrough(page: Page): Promise<LogViewRun> {
  const link = page
    .getByRole("navigation", { name: "Views" })
    .getByRole("link", { name: "Log", exact: true });
  const times = await link.evaluate(openAndTime);
  const scroller = page.getByRole("region", { name: "Lines of the log" });
  await scroller.hover();

  const smoothness = await smoothnessOf(page, async () => {
    for (let step = 0; step < WHEEL_STEPS; step++) await page.mouse.wheel(0, WHEEL_PIXELS);
    await scroller.evaluate(dragToEnd, JUMPS);
    for (let step = 0; step < WHEEL_STEPS; step++) await page.mouse.wheel(0, -WHEEL_PIXELS);
  });
  await scroller.locator(".log-text").first().waitFor();
  return { ...times, ...smoothness };
}

/** Runs inside the page, so that no time spent talking to the browser is counted. */
async function openAndTime(link: HTMLElement) {
  const start = performance.now();
  const until = async (selector: string) => {
    while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
    return performance.now() - start;
  };
  link.click();
  return {
    firstRowsMilliseconds: await until(".log-text"),
    scanMilliseconds: await until(".log[data-complete=true]"),
  };
}

/** Runs inside the page, and does what dragging the scroll bar does: headless Chromium has none. */
async function dragToEnd(scroller: HTMLElement, jumps: number): Promise<void> {
  for (let jump = 1; jump <= jumps; jump++) {
    scroller.scrollTop = (scroller.scrollHeight * jump) / jumps;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  }
}
