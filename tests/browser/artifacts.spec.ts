import { readFile } from "node:fs/promises";
import { expect, test } from "./harness.ts";
import { artifactRecord, BREAK_REASON, GRAPH_BREAKS, plainLog, record } from "./logs.ts";

test("line numbers link to a range, and the link reopens it", async ({ page, viewer }) => {
  await viewer.open(GRAPH_BREAKS, `#${BREAK_REASON}`);
  const number = (line: string) => page.locator(".cm-lineNumbers").getByText(line, { exact: true });
  await number("4").click();
  await number("6").click({ modifiers: ["Shift"] });
  await expect(page).toHaveURL(/lines=4-6$/);

  await page.reload();
  await viewer.choose(GRAPH_BREAKS);
  await expect(page.locator(".linked-line")).toHaveText([/^Failed/, /Explanation/, /Hint/]);
});

test("copy and download give the payload as written", async ({ page, viewer }) => {
  const payload = "first\n\tindented é\n\nlast\n";
  await viewer.openText(plainLog + artifactRecord("note", payload), "#0_0_0/note_0.txt");

  await viewer.detail.getByRole("button", { name: "Copy" }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(payload);

  const download = page.waitForEvent("download");
  await viewer.detail.getByRole("button", { name: "Download" }).click();
  expect(await readFile(await (await download).path(), "utf8")).toBe(payload);
});

test("JSON on one line is indented, and can be seen as written", async ({ page, viewer }) => {
  const payload = '{"key": "abc", "components": [1, 2]}';
  const log = plainLog + artifactRecord("fx_graph_cache_miss", payload, "json");
  await viewer.openText(log, "#0_0_0/fx_graph_cache_miss_0.json");
  await expect(page.locator(".cm-line")).toHaveCount(7);
  await page.getByRole("button", { name: "Indent" }).click();
  await expect(page.locator(".cm-line")).toHaveText([payload]);
});

test("a payload that was changed is marked", async ({ viewer }) => {
  await viewer.openText(
    plainLog.replace("\tGraph break in", "\tGraph brake in"),
    `#${BREAK_REASON}`,
  );
  await expect(viewer.detail.getByRole("alert")).toContainText("Wrong checksum");
});

test("markup in a log stays text, and only web addresses become links", async ({
  page,
  viewer,
}) => {
  const markup = "<img src=x onerror=alert(1)>";
  const links = [
    record({ link: { name: "script", url: "javascript:alert(1)" } }),
    record({ link: { name: "dashboard", url: "https://example.test/run" } }),
  ];
  const log = plainLog.replaceAll("Failed to trace builtin operator", markup) + links.join("");
  await viewer.openText(log);

  for (const fragment of ["#view=overview", "#view=breaks", `#${BREAK_REASON}`, "#view=compiles"]) {
    await viewer.visit(fragment);
    await expect(page.getByRole("main")).toContainText(markup);
    await expect(page.getByRole("main").locator("img[src=x]")).toHaveCount(0);
  }
  await expect(viewer.detail).toContainText("javascript:alert(1)");
  await expect(viewer.detail.locator("a[target]")).toHaveText([/dashboard/]);
});

test("a 50 MB artifact opens, scrolls and is searched", async ({ page, viewer }) => {
  const count = 500_000;
  const lines = Array.from({ length: count }, (_, at) => `row ${at + 1} `.padEnd(80, "."));
  const half = "a long line ".repeat(500_000);
  const payload = `${lines.join("\n")}\n${half}needle ${half}\nthe end`;
  await viewer.openText(
    plainLog + artifactRecord("huge", payload),
    "#0_0_0/huge_0.txt&lines=400000",
  );
  await expect(page.locator(".linked-line")).toContainText("row 400000 ");
  await expect(page.locator(".linked-line")).toBeInViewport();

  await page.locator(".cm-scroller").evaluate((scroller) => scroller.scrollTo(0, 0));
  await expect(viewer.text.getByText("row 1 .")).toBeInViewport();

  await page.getByRole("searchbox", { name: "Find" }).fill("needle");
  await expect(page.getByRole("search")).toContainText("1 of 1");
  await expect(page.locator(".current-match")).toBeInViewport();

  await page.getByRole("textbox", { name: "Line" }).fill(String(count + 2));
  await page.keyboard.press("Enter");
  await expect(page.locator(".linked-line")).toHaveText("the end");
  await expect(page.locator(".linked-line")).toBeInViewport();
});
