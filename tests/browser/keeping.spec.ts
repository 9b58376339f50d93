// What the reader has given and done is still there after Reload, Back and a visit elsewhere.
import { truncate, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { expect, test, type Viewer } from "./harness.ts";
import { fixtureFiles, GRAPH_BREAKS, plainLog } from "./logs.ts";

const RECOMPILES = fixtureFiles("2.14/recompiles");
const [BEFORE = "", AFTER = ""] = ["before", "after"].flatMap((each) =>
  fixtureFiles(`2.14/before_after_${each}`),
);

async function isSaved({ page }: Viewer, logs = 1) {
  const states = () => page.evaluate(() => sessionStorage.getItem("tlview logs") ?? "");
  await expect.poll(async () => (await states()).split('"kept"').length - 1).toBe(logs);
}

/** All that the browser's database holds, as text. */
function stored({ page }: Viewer): Promise<string[]> {
  return page.evaluate(async () => {
    const settled = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await settled(indexedDB.open("tlview"));
    const all = database.transaction("kept").objectStore("kept").getAll();
    const entries = (await settled(all)) as { files: { data: Blob }[] }[];
    return Promise.all(entries.flatMap(({ files }) => files.map(({ data }) => data.text())));
  });
}

test("a reload keeps the log and the place, for that tab alone, until it is forgotten", async ({
  page,
  context,
  viewer,
}) => {
  await viewer.openText(plainLog, "#view=breaks&item=@2");
  const heading = await viewer.detail.getByRole("heading", { level: 1 }).innerText();
  await isSaved(viewer);
  await page.reload();
  await expect(viewer.detail.getByRole("heading", { level: 1 })).toHaveText(heading);
  expect(await stored(viewer)).toEqual([expect.not.stringMatching(/dynamo_start|edited\.log/)]);

  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.getByText("does not carry the log")).toBeVisible();

  await page.keyboard.press("O");
  await page.getByRole("button", { name: "Forget it now" }).click();
  await viewer.reaches("empty");
  await expect.poll(() => stored(viewer)).toEqual([]);
  await page.goBack();
  await expect(page.getByText("does not carry the log")).toBeVisible();
});

test("a log that is too large to keep is asked for by name, and another just opens", async ({
  page,
  viewer,
}) => {
  const padding = test.info().outputPath("weights.bin");
  await writeFile(padding, "");
  await truncate(padding, 65 << 20);
  await viewer.open([...GRAPH_BREAKS, padding], "#view=breaks");
  await page.reload();
  await expect(viewer.main).toContainText(`Give ${basename(GRAPH_BREAKS[0] ?? "")} and the 1 file`);
  await viewer.drop(RECOMPILES);
  await viewer.reaches("ready");
  await expect(viewer.main.locator(".findings")).toContainText("recompiled");
  await expect(viewer.main).not.toContainText("another log");
});

test("Back returns to the log that a drop replaced, and to how far it was scrolled", async ({
  page,
  viewer,
}) => {
  await page.setViewportSize({ width: 1280, height: 400 });
  await viewer.open(GRAPH_BREAKS);
  const pane = viewer.main.locator(".page");
  await expect(pane).toBeFocused();
  await pane.getByText("Compiler stack").click();
  await page.keyboard.press("PageDown");
  const offset = () => pane.evaluate(({ scrollTop }) => scrollTop);
  await expect.poll(offset).toBeGreaterThan(200);
  await pane.evaluate((element) => element.scrollTo({ top: 300, behavior: "instant" }));
  await expect.poll(offset).toBe(300);

  await viewer.show("Time");
  await expect(viewer.main.locator(":focus")).toHaveCount(1);
  await page.goBack();
  await expect(pane.locator(".stack")).toBeAttached();
  await expect.poll(offset).toBe(300);

  await viewer.drop(RECOMPILES);
  await expect(page.getByRole("banner")).toContainText(basename(RECOMPILES[0] ?? ""));
  await page.goBack();
  await expect(page.getByRole("banner")).toContainText(basename(GRAPH_BREAKS[0] ?? ""));
  await expect.poll(offset).toBe(300);
});

test("a comparison survives other views and a reload, and leads into the earlier run", async ({
  page,
  viewer,
}) => {
  await viewer.open([AFTER], "#view=compare");
  await viewer.pick("Compare with another log", [BEFORE]);
  const fixed = viewer.main.locator("section", {
    has: page.getByRole("heading", { name: "Fixed" }),
  });
  await expect(fixed).toBeVisible();
  await viewer.show("Time");
  await viewer.show("Compare");
  await expect(fixed).toBeVisible();
  await isSaved(viewer, 2);
  await page.reload();

  const place = fixed.locator(".quoted-place").first();
  const code = await place.locator("code").innerText();
  await place.getByRole("link").click();
  await expect(page.getByRole("banner")).toContainText(basename(BEFORE));
  await expect(viewer.main.locator(".code-line[aria-current]")).toContainText(code);
  await page.goBack();
  await expect(fixed).toBeVisible();
});

test("a source file that is dropped on any view is shown in Source", async ({ viewer }) => {
  await viewer.visit("#url=samples/language_model.log.gz&view=cache");
  await viewer.reaches("ready");
  await viewer.drop([join(import.meta.dirname, "../programs/language_model.py")]);
  await expect(viewer.detail).toContainText("Filled in from language_model.py");
  await expect(viewer.detail).toContainText("Trains a small GPT");
  await viewer.drop([...GRAPH_BREAKS, join(import.meta.dirname, "../programs/sample.py")]);
  await expect(viewer.main.locator(".findings")).toContainText("graph_breaks.py");
});

test("on a phone, an error goes into a text box, and is there after a reload", async ({
  page,
  viewer,
}) => {
  await page.setViewportSize({ width: 390, height: 780 });
  await viewer.visit();
  const box = page.getByRole("textbox", { name: "Paste an error" });
  await expect(box).toBeInViewport({ ratio: 1 });
  await box.fill("torch._dynamo.exc.Unsupported: Data-dependent branching");
  await page.getByRole("button", { name: "Explain it" }).click();
  await expect(viewer.main).toContainText("torch.where");
  await isSaved(viewer);
  await page.reload();
  await expect(viewer.main).toContainText("torch.where");
});
