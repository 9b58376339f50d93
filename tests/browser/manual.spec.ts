// The manual, as it is published with the site.
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, SITE, test } from "./harness.ts";

test("every link and picture of the manual leads to a file and a heading", () => {
  const pages = globSync(join(SITE, "manual/**/*.html"));
  expect(pages.length).toBeGreaterThan(30);
  for (const page of pages) {
    const links = readFileSync(page, "utf8").matchAll(
      / (?:href|src)="(?!https:)([^"#]*)#?([^"]*)"/g,
    );
    for (const [link, file, heading] of links) {
      const target = file ? join(dirname(page), file) : page;
      const isThere =
        existsSync(target) &&
        (!heading || readFileSync(target, "utf8").includes(`id="${heading}"`));
      if (!isThere) throw new Error(`${page} has${link}, which leads nowhere`);
    }
  }
});

test("the landing page leads to the first steps", async ({ page, viewer }) => {
  await viewer.visit();
  await page.getByRole("link", { name: "Manual" }).click();
  await page.getByRole("link", { name: "First steps" }).click();
  await expect(page.getByRole("img")).toHaveJSProperty("naturalWidth", 1120);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});
