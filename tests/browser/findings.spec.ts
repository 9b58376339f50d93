import { join } from "node:path";
import { expect, test } from "./harness.ts";

const RESEARCH = join(import.meta.dirname, "../fixtures/casebook/research/trace.log.gz");

test("a root opens to its consequences, its code and its rule", async ({ viewer }) => {
  await viewer.open([RESEARCH]);
  const roots = viewer.main.locator(".findings > li");
  await expect(roots).toHaveCount(6);
  await expect(viewer.main).not.toContainText("Unknown format code");
  await roots.first().getByText("3 consequences").click();
  await expect(roots.first()).toContainText("Unknown format code");

  const number = roots.filter({ hasText: "program.py:18" });
  await expect(number.locator("pre > span")).toHaveText([
    "-ctx.scale = x.abs().max().item()",
    "+ctx.scale = x.abs().max().detach()",
  ]);
  await expect(number).toContainText("untried");
  await number.getByText("(tensor-to-number)").click();
  await expect(number).toContainText("A tensor is turned into a Python number.");
});
