import { expect, test } from "./harness.ts";
import { commDump } from "./logs.ts";

test("the sample dump leads to its odd layer, and to what caused a collective", async ({
  page,
  viewer,
}) => {
  await viewer.visit();
  await page.getByRole("link", { name: "sharded model" }).click();
  await expect(viewer.main.getByRole("heading", { level: 1 })).toContainText("14 collectives");
  await expect(page.getByRole("navigation").getByRole("link")).toHaveText([
    "Overview",
    "Modules",
    "Search",
    "Share",
  ]);

  await viewer.follow("is not like the other layers");
  const selected = page.getByRole("treeitem", { selected: true });
  await expect(selected).toContainText("odd one out");
  await page.getByRole("treeitem").filter({ hasText: "layers.0 to 2, 4 and 5" }).click();
  await expect(selected).toContainText("× 5");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("treeitem").filter({ hasText: "layers." })).toHaveCount(6);

  await page.getByTitle(/^Model.layers.5.down\s+1 collective/).click();
  await expect(viewer.detail.getByRole("listitem")).toContainText(/Partial → Replicate.*inferred/);
  await viewer.detail.getByRole("link", { name: "Forward" }).click();
  await page.getByLabel("Noise level").selectOption("0");
  await page.getByRole("listbox").getByRole("option", { name: "all_reduce" }).click();

  await expect(page).toHaveURL(/row=1/);
  await page.reload();
  await expect(selected).toContainText("down");
  await expect(page.getByRole("img", { name: /^Device \(1\) holds \[:, \d+:\d+\]/ })).toBeVisible();
  expect(await viewer.download("CSV")).toMatch(/Model.layers.5.down.*forward.*all_reduce"?,"?1/);
});

test("two plans are compared by module, with links into each", async ({ page, viewer }) => {
  await viewer.open([commDump("odd_layer"), commDump("checkpointed")], "#view=comparison");
  await expect(page.getByRole("rowheader", { name: "layers.*.down" })).toContainText("each of 5");
  const row = page.getByRole("row").filter({ hasText: "Model.layers.3.up" });
  await expect(row.getByRole("cell").first()).toContainText("1 all_gather_into_tensor");
  await row.getByRole("link").last().click();
  await expect(viewer.detail.getByRole("heading", { level: 1 })).toContainText("layers.3");
  await expect(page.getByLabel("Process")).not.toHaveValue("");

  await page.getByRole("searchbox").fill("head");
  await expect(page.getByRole("treeitem")).toHaveText([/^Global/, /^Model/, /^head/]);
});
