import { writeFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "./harness.ts";
import { commDump, fixtureFiles, GRAPH_BREAKS, LAZY_STEP } from "./logs.ts";

const DUMP = commDump("odd_layer");
const TRACE_NAME = basename(GRAPH_BREAKS[0] ?? "");

test("files are added and removed by keyboard, and the place is kept", async ({ page, viewer }) => {
  await viewer.open(GRAPH_BREAKS, "#view=breaks&filter=print");
  await expect(viewer.main.getByRole("option")).toHaveCount(3);
  const dialog = page.getByRole("dialog", { name: "Files of this log" });
  await page.keyboard.press("O");
  const picker = page.waitForEvent("filechooser");
  await expect(dialog.getByRole("button", { name: "Add files" })).toBeFocused();
  await page.keyboard.press("Enter");
  await (await picker).setFiles([DUMP, LAZY_STEP]);
  await expect(dialog.getByRole("listitem")).toHaveText([
    /^dedicated_log/,
    /^lazy_step/,
    /^noise_3/,
  ]);

  await dialog.getByRole("button", { name: "Remove lazy_step" }).press("Enter");
  await expect(dialog.getByRole("listitem")).toHaveCount(2);
  await expect(dialog.getByRole("button", { name: "Add files" })).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(viewer.views.filter({ hasText: /^(Modules|Operators)/ })).toHaveText(["Modules"]);
  await expect(page).toHaveURL(/view=breaks&filter=print/);
  await expect(viewer.main.getByRole("option")).toHaveCount(3);
});

test("a view goes with its file, and the log with its last", async ({ page, viewer }) => {
  await viewer.open([...GRAPH_BREAKS, DUMP], "#view=compiles");
  await page.getByRole("option", { name: /\[2\/0\]/ }).click();
  await page.getByRole("button", { name: /^2 files/ }).click();
  await page.getByRole("button", { name: `Remove ${TRACE_NAME}` }).click();
  await expect(page).toHaveTitle(/^Overview · noise_3/);
  await expect(page).not.toHaveURL(/compile=/);
  await page.getByRole("button", { name: "Remove noise_3" }).click();
  await viewer.reaches("empty");
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await page.goBack();
  await page.goBack();
  await expect(viewer.detail.getByRole("heading", { level: 1 })).toContainText("with_item");
});

test("a drop adds at the foot of the page or on the list, and elsewhere replaces", async ({
  page,
  viewer,
}) => {
  await viewer.open(GRAPH_BREAKS);
  await viewer.drop([DUMP], { x: 640, y: 650 });
  const rows = page.getByRole("dialog").getByRole("listitem");
  await expect(rows).toHaveCount(2);
  await viewer.drop([LAZY_STEP]);
  await expect(rows).toHaveCount(3);
  await page.getByRole("button", { name: "Close" }).click();

  await viewer.drop(fixtureFiles("2.14/recompiles"));
  await expect(page).not.toHaveTitle(/3 files/);
  await viewer.reaches("ready");
  await expect(viewer.views.filter({ hasText: "Modules" })).toHaveCount(0);
});

test("what cannot be added leaves the log as it was", async ({ page, viewer }) => {
  const notes = test.info().outputPath("notes.txt");
  writeFileSync(notes, "Buy milk.\n");
  await viewer.open(GRAPH_BREAKS, "#view=breaks");
  await page.keyboard.press("O");
  await viewer.pick("Add files", [notes]);
  await expect(page.getByRole("alert")).toContainText("found no further log");
  await viewer.pick("Add files", GRAPH_BREAKS);
  await expect(page.getByRole("alert")).toContainText("open already");

  await page.context().route("**/worker-*.js", (route) => route.abort());
  await viewer.pick("Add files", [DUMP]);
  await expect(page.getByRole("alert")).toContainText("The log reader stopped");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await viewer.show("Compiles");
  await expect(viewer.detail).toContainText("[0/0]");
});

test("a hosted log takes a local file, and gets its own link back", async ({ page, viewer }) => {
  await viewer.visit("#url=samples/training.log.gz");
  await page.getByRole("button", { name: /^training/ }).click();
  await viewer.pick("Add files", [DUMP]);
  await expect(page).toHaveURL(/#v=1&log=\w+/);
  await page.getByRole("button", { name: "Remove noise_3" }).click();
  await expect(page).toHaveURL(/#v=1&url=samples\/training/);
});
