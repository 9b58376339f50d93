import type { Page } from "@playwright/test";
import { expect, test } from "./harness.ts";
import { fixtureFiles } from "./logs.ts";

const TRAINING = fixtureFiles("2.14/train_inductor");
/** In the second row of bars, during the forward compile. */
const ON_A_BAR = { position: { x: 200, y: 45 } };

function linkedRange(page: Page): { start: number; length: number } {
  const [, start = 0, end = Infinity] = /range=([\d.]+)-([\d.]+)/.exec(page.url()) ?? [];
  return { start: Number(start), length: Number(end) - Number(start) };
}

test("time is totalled three ways, and exported", async ({ page, viewer }) => {
  await viewer.open(TRAINING);
  await page.getByRole("link", { name: "Compile time" }).click();
  await expect(viewer.main).toContainText("32.2 s forward, 4.5 s backward");
  const costliest = page.getByRole("row").nth(1);
  await expect(costliest).toContainText(/forward.*36\.7 s/);
  await page.getByRole("link", { name: "By phase" }).click();
  await expect(costliest).toContainText(/Kernel compilation.*26\.0 s/);
  await page.getByRole("link", { name: "By pass" }).click();
  await expect(costliest).toContainText(/compile_file.*25\.9 s/);

  expect(await viewer.download("Export for Perfetto")).toMatch(/"name": ?"compile_file"/);
});

test("the flame chart zooms and pans, and a bar opens its compile", async ({ page, viewer }) => {
  await viewer.open(TRAINING, "#view=time");
  const chart = page.locator("canvas");
  await chart.hover(ON_A_BAR);
  await expect(page.locator(".flame-tip")).toContainText("entire_frame_compile");

  await page.mouse.wheel(0, -500);
  await expect.poll(() => linkedRange(page).length).toBeLessThan(20);
  const zoomed = linkedRange(page);
  await chart.dragTo(chart, {
    sourcePosition: { x: 600, y: 45 },
    targetPosition: ON_A_BAR.position,
  });
  await expect.poll(() => linkedRange(page).start).toBeGreaterThan(zoomed.start);
  await page.keyboard.press("ArrowUp");
  await expect.poll(() => linkedRange(page).length).toBeCloseTo(zoomed.length / 1.5, 1);

  const before = page.url();
  await chart.click(ON_A_BAR);
  await expect(viewer.detail.getByRole("heading", { level: 1 })).toContainText("[0/0]");
  await page.goBack();
  await expect(page).toHaveURL(before);
  await expect(chart).toBeVisible();
  await page.keyboard.press("0");
  await expect(page).not.toHaveURL(/range=/);
});

test("a link opens the flame chart at its range", async ({ page, viewer }) => {
  await viewer.open(TRAINING, "#view=time&range=33-36");
  await page.locator("canvas").hover(ON_A_BAR);
  await expect(page.locator(".flame-tip")).toContainText("compile_fx");
});

test("a log with no timing events has totals and no chart", async ({ page, viewer }) => {
  await viewer.open(fixtureFiles("2.4/recompiles"), "#view=time");
  await expect(page.getByRole("row", { name: /by_shape/ })).toContainText("173 ms");
  await expect(page.getByRole("note")).toContainText("no timing events");
  await expect(page.locator("canvas")).toBeHidden();
});
