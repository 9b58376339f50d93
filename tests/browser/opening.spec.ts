import { rm, writeFile } from "node:fs/promises";
import { expect, test } from "./harness.ts";
import {
  artifactRecord,
  fixtureDirectory,
  fixtureFiles,
  GRAPH_BREAKS,
  plainLog,
  record,
} from "./logs.ts";

test("the landing page works before the module has come, and a drop waits for it", async ({
  page,
  viewer,
}) => {
  let release: () => void = () => undefined;
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.context().route("**/*.wasm", (route) => released.then(() => route.continue()));
  await viewer.visit();
  await viewer.drop(GRAPH_BREAKS);
  await viewer.reaches("loading");
  release();
  await viewer.reaches("ready");
});

test("a dropped log leads to a break's line, and its link reopens there", async ({
  page,
  viewer,
}) => {
  const origins = new Set<string>();
  page.context().on("request", (request) => origins.add(new URL(request.url()).origin));

  await viewer.visit();
  await viewer.reaches("empty");
  await viewer.drop(GRAPH_BREAKS);
  await viewer.reaches("ready");

  await viewer.follow("graph_breaks.py:9");
  const line = viewer.detail.locator(".source-line");
  await expect(line).toContainText("graph_breaks.py:9");
  await expect(line).toContainText('print("halfway")');
  await expect(viewer.detail.getByRole("link", { name: /graph-break site/ })).toHaveAttribute(
    "href",
    /gb0059\.html$/,
  );

  await viewer.reloadAsAnotherTab();
  await expect(page.getByRole("note")).toContainText("does not carry the log");
  await viewer.drop(GRAPH_BREAKS);
  await expect(line).toContainText("graph_breaks.py:9");

  expect([...origins]).toEqual([new URL(viewer.url).origin]);
});

test("a link checks that it is given the log it was made for", async ({ page, viewer }) => {
  await viewer.open(GRAPH_BREAKS);
  await viewer.show("Compiles");
  await viewer.reopen(fixtureFiles("2.14/recompiles"));
  await expect(viewer.main).toContainText("The link was made for another log");
  await page.getByRole("button", { name: "Go there anyway" }).click();
  await expect(page.getByRole("listbox", { name: /^Compiles/ })).toBeVisible();
});

test("a dropped folder of ranks can be narrowed to one", async ({ page, viewer }) => {
  await viewer.visit();
  await viewer.drop([fixtureDirectory("2.9/multi_rank_diverge")]);
  await viewer.show("Compiles");
  const compiles = page.getByRole("listbox").getByRole("option");
  await expect(compiles.filter({ hasText: "rank_0" })).not.toHaveCount(0);
  const ofRank1 = await compiles.filter({ hasText: "rank_1" }).count();

  await page.getByLabel("Process").selectOption("rank_1");
  await expect(compiles).toHaveCount(ofRank1);
  await expect(page).toHaveURL(/process=rank_1/);
});

test("the sample's links reopen by themselves", async ({ page, viewer }) => {
  await viewer.visit();
  await page.getByRole("link", { name: /language model/ }).click();
  const costliest = viewer.main.locator(".findings > li").first();
  await costliest.getByText("Your stack").click();
  await costliest.getByText("Compiler stack").click();
  await expect(costliest.locator(".stack")).toContainText(["hidden = block(", "_dynamo/"]);
  await viewer.show("Graph breaks");
  await page.reload();
  await expect(page.getByRole("option")).toHaveCount(2);
});

test("the samples of an error and of a profile lead with their cause", async ({ page, viewer }) => {
  for (const [title, shown] of [
    ["An error", "language_model.py:26"],
    ["A profile", "a step"],
  ] as const) {
    await viewer.visit();
    await page.getByRole("link", { name: title }).click();
    await expect(viewer.main.locator(".findings > li").first()).toContainText(shown);
  }
});

test("offline, a sample that was never opened says so", async ({ page, context, viewer }) => {
  await viewer.open(GRAPH_BREAKS);
  await context.route("**/samples/*", (route) => route.abort());
  await viewer.visit("#url=samples/error.txt.gz");
  await expect(page.getByRole("alert")).toContainText("offline");
});

test("a damaged line is listed, and costs nothing else", async ({ page, viewer }) => {
  const lines = plainLog.split("\n");
  const damaged = lines.findIndex((line) => line.includes('{"describe_storage"'));
  await viewer.openText(lines.with(damaged, lines[damaged]?.slice(0, -20) ?? "").join("\n"));

  await viewer.show("Problems");
  await expect(page.getByRole("cell").first()).toHaveText(String(damaged + 1));
  await viewer.show("Graph breaks");
  await expect(page.getByRole("option")).toHaveCount(7);
});

test("a file that is no log is refused, and the open log is kept", async ({ page, viewer }) => {
  const path = test.info().outputPath("notes.txt");
  await writeFile(path, "Buy milk.\n");
  await viewer.open(GRAPH_BREAKS);
  await viewer.choose([path]);
  await expect(page.getByRole("alert")).toContainText("TORCH_TRACE");

  await page.getByRole("button", { name: "Dismiss" }).click();
  await viewer.show("Graph breaks");
  await expect(page.getByRole("option")).toHaveCount(7);
});

test("a worker that dies points to the command line", async ({ page, viewer }) => {
  const started = page.waitForEvent("worker");
  await viewer.visit();
  await (
    await started
  ).evaluate(() => {
    setTimeout(() => {
      throw new RangeError("Out of memory");
    });
  });
  await viewer.choose(GRAPH_BREAKS);
  await expect(page.getByRole("alert")).toContainText("tlview summary");

  await viewer.choose(GRAPH_BREAKS);
  await viewer.reaches("ready");
});

test("a long log shows its beginning at once, and fills in where the reader is", async ({
  page,
  viewer,
}) => {
  // The engine for the whole log starts only when the test lets it.
  let letGo = (): void => undefined;
  const held = new Promise<void>((resolve) => (letGo = resolve));
  const path = test.info().outputPath("long.log");
  const filler = artifactRecord("filler", "x".repeat(1e6));
  await writeFile(path, [
    plainLog,
    ...Array<string>(260).fill(filler),
    artifactRecord("last", "end"),
  ]);
  await page.goto(viewer.url, { waitUntil: "networkidle" });
  await page.context().route("**/*.wasm", (route) => held.then(() => route.continue()));
  await viewer.choose([path]);

  await expect(page.getByRole("status")).toContainText("Still reading");
  await expect(viewer.main).toContainText("At least");
  await expect(viewer.main).not.toContainText(/cut off|never finished/);
  await viewer.reaches("loading");
  await viewer.show("Share");
  await expect(viewer.main).toContainText("once the whole log is read");
  await viewer.show("Artifacts");
  await page.getByRole("searchbox").fill("last");
  await expect(page.getByRole("option")).toHaveCount(0);

  letGo();
  await viewer.reaches("ready");
  await expect(page.getByRole("option", { name: /last_0/ })).toBeVisible();
  await expect(page).toHaveURL(/log=\w+&view=artifacts&filter=last/);
  await rm(path);
});

test("after running out of memory, the page opens the next log", async ({ page, viewer }) => {
  // The real core, in a worker whose memory cannot grow.
  await page.context().route("**/worker-*.js", async (route) => {
    const cap = "WebAssembly.Memory.prototype.grow = () => { throw new RangeError('full'); };";
    await route.fulfill({
      contentType: "text/javascript",
      body: cap + (await (await route.fetch()).text()),
    });
  });
  const path = test.info().outputPath("wide.log");
  await writeFile(path, plainLog + record({ note: "x".repeat(30e6) }));
  await viewer.visit();
  await viewer.choose([path]);
  await viewer.reaches("error");
  await expect(page.getByRole("alert")).toContainText(/out of memory.*tlview summary/);
  await viewer.choose(GRAPH_BREAKS);
  await viewer.reaches("ready");
});
