// Zooms the flame chart in, across and out with real input events.

import type { Page } from "@playwright/test";
import { type Smoothness, smoothnessOf } from "./smoothness.ts";

const WHEEL_STEPS = 60;
const WHEEL_PIXELS = 100;
const DRAG_STEPS = 40;

/** `page` shows the flame chart. */
export async function zoomThrough(page: Page): Promise<Smoothness> {
  const box = await page.locator("canvas").boundingBox();
  if (!box) throw new Error("the flame chart is not shown");
  const y = box.y + box.height / 2;
  await page.mouse.move(box.x + box.width * 0.7, y);

  return await smoothnessOf(page, async () => {
    for (let step = 0; step < WHEEL_STEPS; step++) {
      await page.mouse.wheel(0, -WHEEL_PIXELS);
      if (step !== WHEEL_STEPS / 3) continue;
      await page.mouse.down();
      await page.mouse.move(box.x + box.width * 0.1, y, { steps: DRAG_STEPS });
      await page.mouse.up();
    }
    for (let step = 0; step < WHEEL_STEPS; step++) await page.mouse.wheel(0, WHEEL_PIXELS);
  });
}
