import { expect, test } from "./harness.ts";
import { fixtureFiles } from "./logs.ts";

const AFTER = fixtureFiles("2.14/before_after_after");
const RECOMPILES = fixtureFiles("2.14/recompiles");

test("two runs show what was fixed, in either direction", async ({ page, viewer }) => {
  const verdict = viewer.main.getByRole("heading", { level: 1 });
  await viewer.open(AFTER);
  await viewer.show("Compare");
  await viewer.pick("Compare with another log", fixtureFiles("2.14/before_after_before"));
  await expect(verdict).toContainText("Fixed: 2 graph breaks and 1 recompile.");

  await page.getByRole("button", { name: "Swap" }).click();
  await expect(verdict).toContainText("New: 2 graph breaks and 1 recompile.");

  await page.getByRole("link", { name: "Differs from dynamo_output_graph on" }).click();
  await expect(page.getByRole("region", { name: "Differences" })).toContainText("def forward");
});

test("two compiles open at the first stage that differs, raw if asked", async ({
  page,
  viewer,
}) => {
  const differences = page.getByRole("region", { name: "Differences" });
  await viewer.open(RECOMPILES, "#view=compare");
  await page.getByLabel("First compile").fill("0/0");
  await page.getByLabel("Second compile").fill("0/1");
  await page.getByRole("button", { name: "Compare compiles" }).click();
  await expect(differences.locator("mark").first()).toBeVisible();
  await expect(differences).toContainText("0_1_0/dynamo_output_graph_0.txt");
  await expect(differences).not.toContainText("/home/user/project");

  await page.getByRole("button", { name: "Raw" }).click();
  await viewer.reopen(RECOMPILES);
  await expect(differences).toContainText("/home/user/project/recompiles.py");
});
