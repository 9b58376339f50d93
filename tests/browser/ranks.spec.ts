import { expect, test } from "./harness.ts";
import { fixtureFiles } from "./logs.ts";

test("the rank that differs is named, with its cause", async ({ page, viewer }) => {
  await viewer.open(fixtureFiles("2.9/multi_rank_diverge"), "#view=ranks");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("rank 2 differs");
  await expect(page.getByRole("alert")).toContainText("batch dimension 0 went from 4 to 6");
  await expect(page.getByRole("columnheader")).toHaveText(["Function", "ranks 0 and 1", "rank 2"]);
  await expect(page.getByRole("cell", { name: "not compiled" })).toHaveCount(1);
});
