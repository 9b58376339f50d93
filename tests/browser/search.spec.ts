import { expect, test } from "./harness.ts";
import { artifactRecord, GRAPH_BREAKS, plainLog } from "./logs.ts";

test("a search opens its artifact at the line, and its link finds it again", async ({
  page,
  viewer,
}) => {
  await viewer.openText(plainLog + artifactRecord("note", "one\nA <b>needle</b> 42\nthree"));
  await page.keyboard.press("F");
  await page.getByRole("searchbox").fill("NEEDLE</b> \\d+");
  await expect(viewer.main).toContainText("No line matches.");
  await page.getByRole("button", { name: "Regular expression" }).click();
  await expect(page.locator("mark")).toHaveText("needle</b> 42");
  await page.locator("mark").click();
  await expect(viewer.text).toContainText("three");
  await expect(page).toHaveURL(/artifact=0_0_0\/note_0.txt.*match=regex.*lines=2/);

  await viewer.reopen([test.info().outputPath("edited.log")]);
  await expect(page.getByRole("option", { selected: true, name: /needle/ })).toBeVisible();
  await page.getByRole("searchbox").first().fill("a(b");
  await expect(viewer.main).toContainText("never closed");
});

test("the table of records keeps its filter in the link", async ({ page, viewer }) => {
  await viewer.open(GRAPH_BREAKS, "#view=records&kind=dynamo_start");
  const rows = page.getByRole("listbox", { name: "Records" }).getByRole("option");
  await expect(rows).toHaveCount(plainLog.split('] {"dynamo_start"').length - 1);
  await page.getByRole("searchbox").fill('"frame_id": 1,');
  await expect(rows).toHaveCount(1);
  await rows.click();
  await expect(viewer.detail).toContainText('"stack": [');
  await viewer.reopen(GRAPH_BREAKS);
  await expect(rows).toHaveCount(1);
  await expect(viewer.detail.getByRole("link", { name: "Compile [1/0]" })).toBeVisible();
});

test("Ctrl+K goes to a compile, an artifact or a search", async ({ page, viewer }) => {
  await viewer.open(GRAPH_BREAKS);
  for (const [typed, link] of [
    ["[1/0]", /view=compiles&compile=1\/0/],
    ["output_graph 0_0_1", /artifact=0_0_1\/dynamo_output_graph_0.txt/],
    ["no such place", /view=search&filter=no\+such\+place/],
  ] as const) {
    await page.keyboard.press("Control+k");
    await expect(page.getByRole("option", { name: /^Compile/ }).first()).toBeAttached();
    await page.getByRole("combobox", { name: "Go to" }).fill(typed);
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(link);
  }
});
