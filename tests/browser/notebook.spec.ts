// The viewer as tlview.load gives it to a notebook.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { GRAPH_BREAKS } from "./logs.ts";

const ROOT = join(import.meta.dirname, "../..");
const NOTEBOOK = "http://127.0.0.1/lab/tree/a.ipynb";
const CELL = "import sys, tlview; print(tlview.load(*sys.argv[1:])._repr_html_())";

test("a cell's output is the whole viewer, and leaves the notebook's address", async ({ page }) => {
  const output = execFileSync("python3", ["-c", CELL, ...GRAPH_BREAKS], {
    cwd: join(ROOT, "python"),
    env: { ...process.env, TLVIEW_BINARY: join(ROOT, "build/native/tlview") },
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  await page.route(NOTEBOOK, (route) => route.fulfill({ contentType: "text/html", body: output }));
  await page.goto(NOTEBOOK);
  await expect(page.getByText("unredacted")).toBeVisible();

  const viewer = page.frameLocator("iframe").frameLocator("iframe");
  await viewer.getByRole("navigation", { name: "Views" }).getByText("Graph breaks").click();
  await expect(viewer.locator(".source-line").first()).toBeVisible();
  await page.keyboard.press("a");
  await expect(viewer.locator("[aria-current=page]").first()).toContainText("Artifacts");
  expect(page.url()).toBe(NOTEBOOK);
});
