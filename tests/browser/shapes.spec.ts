import { expect, test } from "./harness.ts";
import { fixtureFiles } from "./logs.ts";

test("symbols show their range and guards, a specialised one first", async ({ page, viewer }) => {
  const log = fixtureFiles("2.14/dynamic_shapes");
  await viewer.open(log, "#view=shapes");
  await expect(viewer.detail).toContainText("specialised to 12");
  await expect(viewer.detail).toContainText("dynamic_shapes.py:30");

  await page.getByRole("option", { name: /\[1\/0\]/ }).click();
  await viewer.reopen(log);
  await expect(viewer.detail).toContainText("2 to 16");
  await expect(viewer.detail).toContainText("tokens.size()[0] <= 16");
});

test("an export shows what it assumed of its data", async ({ viewer }) => {
  await viewer.open(fixtureFiles("2.14/export"), "#view=shapes");
  await expect(viewer.detail).toContainText(
    "2*u1 > 4 is data-dependent, and was assumed to be True",
  );
  await expect(viewer.detail).toContainText("export.py:21");
});
