import { expect, test } from "./harness.ts";
import { BREAK_REASON, GRAPH_BREAKS } from "./logs.ts";

test("back and forward retrace the way, with no second drop", async ({ page, viewer }) => {
  await viewer.open(GRAPH_BREAKS);
  await viewer.show("Compiles");
  await page.getByRole("option", { name: /\[2\/0\]/ }).click();
  await viewer.detail.getByRole("link", { name: /dynamo_output_graph/ }).click();
  await expect(viewer.text).toContainText("class GraphModule");

  await page.goBack();
  await expect(viewer.detail.getByRole("heading", { level: 1 })).toContainText("with_item");
  for (let step = 0; step < 3; step++) await page.goBack();
  await viewer.reaches("empty");
  for (let step = 0; step < 4; step++) await page.goForward();
  await expect(viewer.text).toContainText("class GraphModule");
});

test("the keyboard changes view, filters and steps through a list", async ({ page, viewer }) => {
  await viewer.open(GRAPH_BREAKS);
  await page.keyboard.press("c");
  const selected = page.getByRole("option", { selected: true });
  await expect(selected).toContainText("[0/0]");
  await page.keyboard.press("j");
  await expect(selected).toContainText("[1/0]");

  await page.keyboard.press("/");
  await page.keyboard.type("with_branch");
  await expect(page.getByRole("option")).toHaveCount(2);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("End");
  await expect(page.getByRole("option").last()).toHaveAttribute("aria-selected", "true");
  await expect(viewer.detail.getByRole("heading", { level: 1 })).toContainText("with_branch");
  await expect(page).toHaveURL(/filter=with_branch/);
});

test("a new address is not undone by typing that has yet to reach the old one", async ({
  page,
  viewer,
}) => {
  await viewer.open(GRAPH_BREAKS, "#view=compiles");
  await page.getByRole("searchbox", { name: /Filter/ }).evaluate(async (box: HTMLInputElement) => {
    await new Promise((done) => setTimeout(done, 300));
    setTimeout(() => (location.hash = "view=breaks"), 100);
    for (const typed of ["w", "wi"]) {
      box.value = typed;
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
    // Both timers fall due meanwhile: that one, then the one that writes the second letter.
    for (const start = performance.now(); performance.now() < start + 200;);
  });
  await expect(page.getByRole("option")).toHaveCount(7);
  await expect(page).toHaveURL(/view=breaks/);
});

test("an artifact opens by its bare name, or by its name in the filter", async ({
  page,
  viewer,
}) => {
  await viewer.open(GRAPH_BREAKS, `#${BREAK_REASON}`);
  await expect(viewer.text).toContainText("graph_breaks.py:9");

  await page
    .getByRole("searchbox", { name: /Filter/ })
    .fill("2_0_0/dynamo_graph_break_reason_0.txt");
  await page.keyboard.press("Enter");
  await expect(viewer.text).toContainText("graph_breaks.py:15");

  await viewer.visit("#0_0_0/missing_0.txt");
  await expect(viewer.detail.getByRole("alert")).toContainText("missing_0.txt");
});

test("a view that this version lacks falls back to its compile", async ({ page, viewer }) => {
  await viewer.open(GRAPH_BREAKS, "#view=compiles");
  await page.getByRole("option", { name: /\[4\/0\]/ }).click();
  await page.goto(page.url().replace("view=compiles", "view=unheard_of"));
  await expect(viewer.detail.getByRole("heading", { level: 1 })).toContainText("with_branch");
});

test("a link from a later version says so", async ({ page, viewer }) => {
  await viewer.visit("#v=2&view=breaks");
  await viewer.reaches("error");
  await expect(page.getByRole("alert")).toContainText("later version");
});

test("a phone shows the list, then the detail", async ({ page, viewer }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await viewer.open(GRAPH_BREAKS, "#view=breaks");
  await expect(viewer.detail).toBeHidden();
  await page.getByRole("option", { name: /graph_breaks.py:9/ }).click();
  await expect(viewer.detail).toContainText('print("halfway")');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await page.getByRole("link", { name: "All graph breaks" }).click();
  await expect(page.getByRole("option")).toHaveCount(7);
});
