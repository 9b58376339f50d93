import { expect, test } from "./harness.ts";
import { fixtureFiles } from "./logs.ts";

const RECOMPILES = fixtureFiles("2.14/recompiles");

test("a finding leads to its cause, and on to PyTorch's own words", async ({ page, viewer }) => {
  await viewer.open(RECOMPILES);
  await viewer.follow("batch dimension 0 went from 4 to 6");
  await expect(viewer.detail).toContainText("dynamic_sources");
  await expect(viewer.detail).toContainText("return batch.sum(dim=1)");

  await viewer.detail.getByRole("button", { name: /\[0\/1\]/ }).click();
  await expect(page).toHaveURL(/compile=0\/1/);
  await viewer.reopen(RECOMPILES);
  await viewer.detail.getByText("PyTorch's guard text").click();
  await expect(viewer.detail).toContainText("size mismatch at index 0. expected 4, actual 6");

  await viewer.show("Recompiles");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("6 recompiles, from 5 causes");
});

test("a compile leads to its function's history", async ({ page, viewer }) => {
  await viewer.open(RECOMPILES, "#view=compiles&compile=2/2");
  await page.getByRole("link", { name: "Recompile history" }).click();
  await expect(viewer.detail.getByRole("button")).toHaveText([
    /First compile/,
    /float32 to float64/,
    /float64 to int32/,
  ]);
  await expect(viewer.detail.getByRole("button", { expanded: true })).toContainText("[2/2]");
});

test("the report is copied as Markdown", async ({ page, viewer }) => {
  await viewer.open(RECOMPILES);
  await page.getByRole("button", { name: "Copy as Markdown" }).click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toContain("`batch` dimension 0 went from 4 to 6");
});

test("guards are folded, and found by search and by keyboard", async ({ page, viewer }) => {
  await viewer.open(RECOMPILES, "#view=compiles&compile=3/0");
  await viewer.detail.getByRole("link", { name: "Guards", exact: true }).click();
  await expect(viewer.detail).toContainText("37 checks on every call");
  const check = page.getByRole("treeitem", { name: /self.use_relu == True/ });
  await expect(page.getByRole("treeitem", { name: /^self/, expanded: false })).toBeVisible();
  await expect(check).toBeHidden();

  await page.keyboard.press("/");
  await page.keyboard.type("use_relu");
  await expect(page.getByRole("treeitem")).toHaveCount(4);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("End");
  await expect(page.getByRole("complementary")).toContainText("recompiles.py:32");

  await page.getByRole("searchbox").clear();
  await expect(page).not.toHaveURL(/filter=/);
  await viewer.reopen(RECOMPILES);
  await expect(check).toHaveAttribute("aria-selected", "true");
  await page.getByRole("tree").press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await expect(check).toBeHidden();
});

test("a view with nothing to list says so, and what the log cannot tell", async ({ viewer }) => {
  await viewer.open(RECOMPILES, "#view=failures");
  await expect(viewer.main).toContainText("No compile in this log failed");
  await viewer.show("Cache");
  await expect(viewer.main.getByRole("note")).toContainText("FX graph cache was not used");
});
