import { expect, test } from "./harness.ts";
import { fixtureFiles } from "./logs.ts";

test("overridden settings are shown, and a search finds the rest", async ({ page, viewer }) => {
  const log = fixtureFiles("2.14/cache_changed_config");
  await viewer.open(log, "#view=environment");
  await expect(viewer.main).toContainText("2.14.1");
  await expect(page.getByRole("row").first()).toHaveText(/epilogue_fusion overridden\s*False/);
  const ordinary = page.getByRole("row", { name: /^recompile_limit 8/ });
  await expect(ordinary).toBeHidden();

  await page.getByRole("searchbox").fill("dynamo recompile_limit");
  await expect(page).toHaveURL(/filter=/);
  await viewer.reopen(log);
  await expect(ordinary).toBeVisible();
  await expect(viewer.main).not.toContainText("epilogue_fusion");
});
