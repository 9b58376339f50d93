import { expect, test } from "./harness.ts";
import { LAZY_STEP } from "./logs.ts";

test("a size read inside C++ is traced to its Python line", async ({ page, viewer }) => {
  await viewer.open([LAZY_STEP]);
  await viewer.follow("aten.sym_size was called 16 times");
  await expect(viewer.detail).toContainText("2 written in Python, 14 made inside C++");
  await viewer.detail.getByRole("link", { name: "at::native::flatten" }).click();
  const stack = viewer.detail.locator(".stack").first();
  await expect(stack).toContainText(/torch\.flatten\(b\).*at::native::flatten\s*responsible/);
  await stack.getByRole("button", { name: "at::native::flatten" }).click();
  await expect(stack).toContainText("at::native::flatten(at::Tensor const&");
  await expect(stack.locator("[data-folded=true]")).toHaveCount(0);
  await stack.getByRole("button", { name: "of plumbing" }).first().click();
  await expect(stack.locator("[data-folded=true]").first()).toBeVisible();

  await page.getByRole("link", { name: "Its flame graph" }).click();
  await page.getByRole("button", { name: "Bottom-up" }).click();
  await expect(page.locator(".bar-label").nth(1)).toHaveText("aten.sym_size");
  await page.locator(".bar-label", { hasText: "lazy_step.py:9" }).first().click();
  await expect(page).toHaveURL(/zoom=\d+/);
  const folded = (await viewer.download("Folded stacks")).trimEnd().split("\n");
  expect(folded.filter((line) => !line.startsWith("aten.sym_size;"))).toEqual([]);
  expect(folded.reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0)).toBe(16);
});

test("the lazy sample leads to the shape that changed, and its graph", async ({ page, viewer }) => {
  await viewer.visit();
  await page.getByRole("link", { name: "Lazy tensors" }).click();
  await viewer.follow("forced 5 compiles");
  await page.getByRole("listbox", { name: "Runs" }).getByRole("option").last().click();
  await expect(viewer.detail.getByRole("row").nth(1)).toHaveText("Float[6,8]Float[7,8]");
  await viewer.detail.getByRole("definition").getByRole("link").click();
  await expect(viewer.text).toContainText("Float[7,8]");

  await viewer.show("Metrics");
  await expect(page.getByRole("option").filter({ hasText: "CPU fallback" })).toHaveCount(2);

  await viewer.show("Share");
  await page.getByRole("button", { name: "Redact" }).click();
  await expect(viewer.main).toContainText("The copy shows: 7 compiles and 8 executions");
});

test("totals over steps are charted per step", async ({ page, viewer }) => {
  const reports = [
    [1, 3],
    [2, 4],
    [4, 14],
  ].map(
    ([step, total]) => `[MetricsData; step=${step}]\nCounter: UncachedCompile\n  Value: ${total}\n`,
  );
  await viewer.openText(reports.join("\n"), "#view=metrics");
  const chart = page.getByRole("slider", { name: "Per step" });
  await expect(chart).toContainText("5 at step 4");
  await chart.press("ArrowLeft");
  await expect(chart).toContainText("1 at step 2");
  await expect(page.getByRole("slider", { name: "Total" })).toContainText("14 at step 4");
});
