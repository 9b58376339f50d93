import { expect, test } from "./harness.ts";
import { fixtureDirectory, fixtureFiles } from "./logs.ts";

const CHANGED_CONFIG = fixtureFiles("2.14/cache_changed_config");
const COMPARE = "Compare with another log";

test("a second log explains a miss, and can be replaced", async ({ page, viewer }) => {
  await viewer.open(CHANGED_CONFIG, "#view=cache");
  const counts = page.getByRole("row", { name: /^FX graph cache/ }).getByRole("cell");
  await expect(counts).toHaveText(["FX graph cache", "0", "1", "0", "–"]);

  await viewer.pick(COMPARE, [`${fixtureDirectory("2.14/cache_cold")}/expected.json`]);
  await expect(page.getByRole("alert")).toBeVisible();

  await viewer.pick(COMPARE, fixtureFiles("2.14/cache_cold"));
  const difference = page.getByRole("row", { name: /epilogue_fusion/ }).getByRole("cell");
  await expect(difference).toHaveText(["epilogue_fusion", "True", "False"]);

  await viewer.pick(COMPARE, CHANGED_CONFIG);
  await expect(difference).toHaveCount(0);

  await viewer.pick(COMPARE, fixtureFiles("2.14/cache_cold"));
  await expect(difference).toHaveCount(3);
  await viewer.reopen(CHANGED_CONFIG);
  await expect(page.getByRole("note")).toContainText("This link compares with");
});

test("hits show the time saved, and bypasses their reason", async ({ page, viewer }) => {
  await viewer.open(fixtureFiles("2.14/cache_warm"), "#view=cache");
  await expect(page.getByRole("row", { name: /^FX graph cache/ })).toContainText("10.7 s");

  await viewer.open(fixtureFiles("2.14/cache_bypass"));
  await viewer.show("Cache");
  await expect(viewer.main).toContainText("Unsupported post grad custom pass");
});
