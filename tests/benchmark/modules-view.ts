// Scrolls the two long lists of the modules view.

import type { Page } from "@playwright/test";
import { BUSY_MODULE } from "./comm-dump.ts";
import { scrollingSmoothness } from "./scrolling.ts";
import type { Smoothness } from "./smoothness.ts";

const LISTS = {
  tree: { place: "open=*&unfold=Model.layers.0,Model.layers.3", list: "tree", row: "treeitem" },
  operations: { place: `item=${BUSY_MODULE}&tab=forward`, list: "listbox", row: "option" },
} as const;

export type ModulesList = keyof typeof LISTS;

/** `page` shows the dump that `writeCommDump` made. */
export async function scrollModules(page: Page, name: ModulesList): Promise<Smoothness> {
  const { place, list, row } = LISTS[name];
  await page.goto(`${page.url()}&view=modules&${place}`);
  const scroller = page.getByRole(list);
  await scroller.getByRole(row).first().waitFor();
  const smoothness = await scrollingSmoothness(scroller);
  await scroller.getByRole(row).first().waitFor();
  return smoothness;
}
