// Uses the two views of an op trace with real input events.

import type { Page } from "@playwright/test";
import { type Smoothness, smoothnessOf } from "./smoothness.ts";

const KEY_STEPS = 20;
const WHEEL_STEPS = 30;
const POINTER_STEPS = 30;

export type OpsView = "ops" | "flame";

/** `page` shows the trace that `writeOpTrace` made. Drawing the view is part of what is timed. */
export async function useOpsView(page: Page, view: OpsView): Promise<Smoothness> {
  return await smoothnessOf(page, async () => {
    await page.goto(`${page.url()}&view=${view}`);
    await (view === "ops" ? browseOperators(page) : exploreFlameGraph(page));
  });
}

async function browseOperators(page: Page): Promise<void> {
  const lines = page.getByRole("listbox", { name: "Lines" });
  await lines.getByRole("option").first().click();
  for (let step = 0; step < KEY_STEPS; step++) await page.keyboard.press("ArrowDown");
  for (let step = 0; step < WHEEL_STEPS; step++) await page.mouse.wheel(0, 300);
  for (let step = 0; step < KEY_STEPS; step++) {
    await page.keyboard.press("j");
    await page.locator(".stack").first().waitFor();
  }
}

async function exploreFlameGraph(page: Page): Promise<void> {
  const graph = page.locator(".call-graph");
  const redraws = async (action: () => Promise<void>) => {
    const before = await graph
      .locator("svg")
      .evaluateHandle((svg) => ({ svg, drawn: svg.innerHTML }));
    await action();
    await page.waitForFunction(({ svg, drawn }) => svg.innerHTML !== drawn, before, {
      polling: 50,
    });
  };
  for (const name of ["Bottom-up", "Frames of plumbing", "Top-down"]) {
    await redraws(() => page.getByText(name, { exact: true }).click());
    await graph.hover({ position: { x: 20, y: 50 } });
    await page.mouse.move(1200, 300, { steps: POINTER_STEPS });
    await redraws(() => graph.click({ position: { x: 14, y: 30 } }));
    await redraws(() => page.keyboard.press("0"));
  }
}
