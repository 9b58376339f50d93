import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, test } from "./harness.ts";
import { GRAPH_BREAKS } from "./logs.ts";

/** Each with something that is there only once it has been drawn. */
const PLACES = [
  ["#view=overview", ".findings"],
  ["#view=breaks", ".source-line"],
  ["#view=compiles", ".pipeline"],
  ["#0_0_1/dynamo_output_graph_0.txt&lines=2", ".tok-keyword"],
  ["#view=problems", "main h1"],
] as const;

/** Only colours differ between the themes, so the dark one needs only the rules about them. */
async function seriousFaults(page: Page): Promise<string[]> {
  const axe = () => new AxeBuilder({ page }).setLegacyMode();
  await page.emulateMedia({ colorScheme: "light" });
  const light = await axe().analyze();
  await page.emulateMedia({ colorScheme: "dark" });
  const dark = await axe().withRules(["color-contrast", "link-in-text-block"]).analyze();
  return [...light.violations, ...dark.violations]
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

test("axe finds nothing serious, in light or dark", async ({ page, viewer }) => {
  test.slow();
  await viewer.visit();
  expect.soft(await seriousFaults(page), "landing").toEqual([]);

  await viewer.open(GRAPH_BREAKS);
  for (const [fragment, drawn] of PLACES) {
    await viewer.visit(fragment);
    await expect(page.locator(drawn).first()).toBeVisible();
    expect.soft(await seriousFaults(page), fragment).toEqual([]);
  }

  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("guard");
  expect(await seriousFaults(page), "help").toEqual([]);
});
