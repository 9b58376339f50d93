// Uses the page on a log of gigabytes: its first screen, its two ends, and every view.

import type { Page } from "@playwright/test";
import { type Smoothness, smoothnessOf } from "./smoothness.ts";

export interface LongLogRun {
  /** Until the overview of the whole. */
  milliseconds: number;
  /** The bar's first position beside findings. What was read for them is read again, and counts once. */
  percentRead: number;
  /** Milliseconds from a link to the text. */
  firstArtifact: number;
  lastArtifact: number;
}

/** Runs inside the page, before it is given the log. */
export function watchFirstScreen(): { percentRead: Promise<number> } {
  const percentRead = new Promise<number>((resolve) => {
    new MutationObserver(() => {
      if (!document.querySelector(".findings")) return;
      // The bar has no position until the reading of the whole has first reported.
      const share = document.querySelector("progress")?.position ?? 1;
      if (share >= 0) resolve(100 * share);
    }).observe(document.body, { attributes: true, childList: true, subtree: true });
  });
  return { percentRead };
}

/** Runs inside the page. Gives the milliseconds until the text of an artifact is shown. */
export async function timeArtifact(name: string): Promise<number> {
  const frame = () => new Promise(requestAnimationFrame);
  location.hash = "view=problems";
  while (document.querySelector(".cm-line")) await frame();
  const start = performance.now();
  location.hash = `view=artifacts&artifact=${name}`;
  while (!document.querySelector(".cm-line")) await frame();
  return performance.now() - start;
}

/** Goes to each view by its link, waits for its answer, and scrolls it. */
export async function tourViews(page: Page): Promise<Smoothness> {
  await page.locator(".views button").click();
  const links = await page.locator(".views a").all();
  return await smoothnessOf(page, async () => {
    for (const link of links) {
      if ((await link.textContent()) === "Share") continue; // Its report reads all of the log.
      await link.click();
      await page.waitForTimeout(300);
      await page.locator("main .pending").first().waitFor({ state: "detached", timeout: 0 });
      await page.mouse.move(400, 400);
      for (let step = 0; step < 10; step++) await page.mouse.wheel(0, 300);
    }
  });
}
