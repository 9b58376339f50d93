import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./harness.ts";
import { fixtureFiles } from "./logs.ts";

const JOB = fixtureFiles("2.9/multi_rank_diverge").sort();
const DIGEST = join(import.meta.dirname, "../fixtures/digest/1/multi_rank_diverge.digest");

for (const [kind, files] of Object.entries({ logs: JOB, "a digest": [DIGEST] })) {
  test(`the rank that differs is named with its cause, from ${kind}`, async ({ page, viewer }) => {
    await viewer.open(files, "#view=ranks");
    await expect(page.getByRole("heading", { level: 1 })).toContainText("rank 2 differs");
    await expect(page.getByRole("alert")).toContainText("batch dimension 0 went from 4 to 6");
    await expect(page.getByRole("alert")).toContainText("This can hang the job");
    const headings = ["Function", "ranks 0 and 1", "rank 2"];
    await expect(page.getByRole("columnheader")).toHaveText(headings);
    await expect(page.getByRole("cell", { name: "not compiled" })).toHaveCount(1);

    await viewer.show("Time");
    const refusal = page.getByText("A digest cannot tell this");
    await expect(kind === "logs" ? page.locator("canvas").first() : refusal).toBeVisible();
  });
}

test("many ranks are read by several workers, and each can be opened", async ({ page, viewer }) => {
  const files = Array.from({ length: 9 }, (_, rank) => {
    const path = test.info().outputPath(`dedicated_log_torch_trace_rank_${rank}.log.gz`);
    writeFileSync(path, readFileSync(JOB[rank === 5 ? 2 : 0] ?? ""));
    return path;
  });
  await page.addInitScript(() => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 });
  });
  let workers = 0;
  page.on("worker", () => workers++);
  await viewer.open(files, "#view=ranks");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Of 9 ranks, rank 5 differs");
  expect(workers).toBeGreaterThanOrEqual(3);

  await viewer.show("Artifacts");
  await expect(viewer.main).toContainText("one process at a time");
  await page.getByRole("combobox", { name: "Process" }).selectOption("rank_5");
  await viewer.main.getByText("recompile_reasons").first().click();
  await expect(viewer.text).toContainText("expected 4, actual 6");
});
