import { join } from "node:path";
import { expect, test } from "./harness.ts";
import { fixtureFiles } from "./logs.ts";

const RESEARCH = join(import.meta.dirname, "../fixtures/casebook/research/trace.log.gz");

test("a root opens to its consequences, its code and its rule", async ({ viewer }) => {
  await viewer.open([RESEARCH]);
  const roots = viewer.main.locator(".findings > li");
  await expect(roots).toHaveCount(6);
  await expect(roots.first()).toContainText("Unknown format code");
  await roots.first().getByRole("button", { expanded: true }).click();
  await expect(viewer.main).not.toContainText("Unknown format code");

  const number = roots.filter({ hasText: "program.py:18" });
  await number.getByRole("button").click();
  await expect(number.locator(".finding-source pre > span")).toContainText([
    "ctx.scale =",
    "round",
  ]);
  await expect(number.locator(".advice-diff > span")).toHaveText([
    "-ctx.scale = x.abs().max().item()",
    "+ctx.scale = x.abs().max().detach()",
  ]);
  await expect(number).toContainText("untried");
  await number.getByText("(tensor-to-number)").click();
  await expect(number).toContainText("A tensor is turned into a Python number.");
});

test("a stack that the log lacks says so, and an empty view is under More", async ({ viewer }) => {
  await viewer.open(fixtureFiles("2.4/graph_breaks"));
  await expect(viewer.main).toContainText("Compiler stack: not in this log.");
  const cache = viewer.views.filter({ hasText: "Cache" });
  await expect(cache).toHaveCount(0);
  await viewer.showMore();
  await expect(cache).toBeVisible();
});
