import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";

/** Presses a button, and gives the file that the browser saves. */
export async function download(page: Page, button: string) {
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: button }).click();
  const file = await started;
  const path = await file.path();
  return { name: file.suggestedFilename(), path, bytes: await readFile(path) };
}
