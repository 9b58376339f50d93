import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { expect, test } from "./harness.ts";
import { CONSOLE_SAMPLE } from "./logs.ts";

const sample = gunzipSync(readFileSync(CONSOLE_SAMPLE)).toString();

async function paste(page: Page, text: string): Promise<void> {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+v");
}

test("pasted output opens, says what it lacks, and outlives a stray paste", async ({
  page,
  viewer,
}) => {
  await viewer.visit();
  await viewer.reaches("empty");
  await paste(page, sample.replace(/^.*\[__graph_breaks\].*\n/gm, ""));
  await viewer.show("Graph breaks");
  await expect(page.getByRole("link", { name: "Graph breaks not logged" })).toBeVisible();
  await expect(viewer.main).not.toContainText("no graph breaks");

  await paste(page, "milk, eggs");
  await page.getByRole("button", { name: "Keep this log" }).click();
  await viewer.main.getByRole("link", { name: /graph_breaks/ }).click();
  await expect(page).toHaveURL(/view=options&item=graph_breaks/);
});

test("a pasted error gives its cause, the user's line and the remedy", async ({ page, viewer }) => {
  await viewer.visit();
  await viewer.reaches("empty");
  const error = join(import.meta.dirname, "../fixtures/pastes/overwritten-output.txt");
  await paste(page, readFileSync(error, "utf8"));
  await expect(viewer.main).toContainText("1 serious problem");
  await viewer.follow("the next call overwrote it");
  await expect(viewer.detail).toContainText("carry = torch.tanh(carry @ weights)");
  await expect(viewer.detail).toContainText("Call .clone() on the output");
  await expect(viewer.detail).toContainText("As printed, from line 1");
});

test("the log is filtered, searched, unfolded and copied through its link", async ({
  page,
  viewer,
}) => {
  await viewer.open([CONSOLE_SAMPLE], "#view=log");
  const texts = page.locator(".log-text");
  await page.getByRole("button", { name: "Artifact" }).click();
  await page.getByRole("checkbox", { name: /graph_breaks/ }).check();
  await page.keyboard.press("Escape");
  await expect(texts).toHaveCount(4);
  await page.getByRole("button", { name: /more lines/ }).click();
  await expect(texts.nth(4)).toContainText("The branch condition");

  await page.getByRole("searchbox").fill("TORCH.COND");
  await page.getByRole("link", { name: "26", exact: true }).click();
  await expect(page).toHaveURL(/artifact=graph_breaks&filter=TORCH.COND&open=20&lines=26/);
  await viewer.reopen([CONSOLE_SAMPLE]);
  await expect(page.locator(".log-row[aria-current] mark")).toHaveText("torch.cond");
  await page.getByRole("button", { name: "Copy line 26" }).click();
  const copied = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(copied).toBe(`${sample.split("\n")[25] ?? ""}\n`);

  await page.getByRole("link", { name: "[1/0]" }).click();
  await page.getByRole("link", { name: "Its lines in the log" }).click();
  await expect(page.getByRole("button", { name: "Compile: 1/0" })).toBeVisible();
});

test("more lines than an element is high scroll by the pixel, and to the end", async ({
  page,
  viewer,
}) => {
  const steps = Array.from({ length: 400_000 }, (_, step) => `step ${step}\n`).join("");
  await viewer.openText(sample + steps, "#view=log&lines=300000");
  const linked = page.locator(".log-row[aria-current]");
  await expect(linked).toBeInViewport();
  const top = async () => (await linked.boundingBox())?.y ?? NaN;
  const before = await top();
  await linked.hover();
  await page.mouse.wheel(0, -180);
  await expect.poll(top).toBe(before + 180);

  await expect(page.getByRole("status").first()).toHaveText("400,090 lines");
  await page.getByRole("region", { name: "Lines of the log" }).press("End");
  await expect(page.getByText("step 399999")).toBeInViewport();
});

test("End and Home reach their ends on a page that stalls on the way", async ({ page, viewer }) => {
  const steps = Array.from({ length: 400_000 }, (_, step) => `step ${step}\n`).join("");
  await viewer.openText(sample + steps, "#view=log&lines=300000");
  await expect(page.getByRole("status").first()).toHaveText("400,090 lines");
  const lines = page.getByRole("region", { name: "Lines of the log" });
  await lines.evaluate((element) => {
    element.addEventListener("scroll", () => {
      const until = performance.now() + 300;
      while (performance.now() < until);
    });
  });
  await lines.press("End");
  await expect(page.getByText("step 399999")).toBeInViewport();
  await lines.press("Home");
  await expect(lines.locator("a[href$='lines=1']")).toBeInViewport();
});
