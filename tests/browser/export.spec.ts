import { expect, test } from "./harness.ts";
import { fixtureFiles } from "./logs.ts";

test("a finding leads to its issue, and the tree behind it", async ({ page, viewer }) => {
  const log = fixtureFiles("2.14/export_issues");
  await viewer.open(log);
  await expect(viewer.main).toContainText("This export has 4 issues");
  await viewer.follow(/depends on a tensor's data/);
  await viewer.reopen(log);
  await expect(page.locator(".expression-tree > li")).toHaveCount(4);
  await expect(page.locator(".expression-tree > li").last()).toContainText("count.item()");

  await page.getByRole("link", { name: /exported_program/ }).click();
  await expect(viewer.text).toContainText("ExportedProgram");
});
