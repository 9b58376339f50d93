// Scrolls a long list with real input events.

import type { Locator } from "@playwright/test";
import { type Smoothness, smoothnessOf } from "./smoothness.ts";

const WHEEL_STEPS = 60;
const WHEEL_PIXELS = 300;
const JUMPS = 40;

/** Down by the wheel, to the end by the scroll bar, and up by the wheel. */
export async function scrollingSmoothness(scroller: Locator): Promise<Smoothness> {
  const page = scroller.page();
  await scroller.hover();
  return await smoothnessOf(page, async () => {
    for (let step = 0; step < WHEEL_STEPS; step++) await page.mouse.wheel(0, WHEEL_PIXELS);
    await scroller.evaluate(dragToEnd, JUMPS);
    for (let step = 0; step < WHEEL_STEPS; step++) await page.mouse.wheel(0, -WHEEL_PIXELS);
  });
}

/** Runs inside the page, and does what dragging the scroll bar does: headless Chromium has none. */
async function dragToEnd(scroller: HTMLElement, jumps: number): Promise<void> {
  for (let jump = 1; jump <= jumps; jump++) {
    scroller.scrollTop = (scroller.scrollHeight * jump) / jumps;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  }
}
