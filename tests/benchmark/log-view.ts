// Opens the log view and scrolls it with real input events.

import type { Page } from "@playwright/test";
import { scrollingSmoothness } from "./scrolling.ts";
import type { Smoothness } from "./smoothness.ts";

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
  const smoothness = await scrollingSmoothness(scroller);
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
