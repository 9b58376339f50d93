import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "./harness.ts";
import { artifactRecord, fixtureFiles } from "./logs.ts";

const FAILURE = fixtureFiles("2.14/failure");

test("a failure shows its message as text, its line and both stacks", async ({ page, viewer }) => {
  await viewer.open(FAILURE, "#view=failures");
  await expect(page.locator(".exception")).toContainText("no lowering for <sin> & friends");
  await expect(viewer.detail.getByRole("heading", { name: "Your stack" })).toBeVisible();
  await viewer.detail.getByText("Compiler stack").click();
  await expect(viewer.detail).toContainText("convert_frame.py");

  await page.keyboard.press("j");
  await expect(page).toHaveURL(/item=/);
  await viewer.reopen(FAILURE);
  await expect(viewer.detail.getByRole("heading", { level: 1 })).toContainText("must_be_whole");
  await expect(page.locator(".source-line")).toContainText("failure.py:24");
});

test("a repro opens and downloads", async ({ page, viewer }) => {
  const log = gunzipSync(Buffer.concat(FAILURE.map((path) => readFileSync(path)))).toString();
  const script = "import torch\nprint('fails again')";
  const repro = artifactRecord("fx_graph_runnable", script, "string", { log, frame_id: 1 });
  await viewer.openText(log + repro, "#view=failures&compile=1/0");

  expect(await viewer.download("Download repro.py")).toBe(script);
  await page.getByRole("link", { name: "Open the script" }).click();
  await expect(viewer.text).toContainText("fails again");
});

test("an unfinished compile shows the steps it was in", async ({ page, viewer }) => {
  await viewer.open(fixtureFiles("2.14/killed"));
  await viewer.follow("never finished");
  await expect(page.locator(".phases li").last()).toHaveText("create_aot_dispatcher_function");

  await page.getByRole("link", { name: "In the flame chart" }).click();
  await expect(async () => {
    await page.locator("canvas").hover({ position: { x: 500, y: 28 } });
    await expect(page.locator(".flame-tip")).toContainText("unfinished", { timeout: 500 });
  }).toPass();
});
