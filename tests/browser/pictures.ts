// Takes the guide's pictures, of the logs that its test leaves:
//   pytest tests/torch/test_guide.py --basetemp FOLDER && node tests/browser/pictures.ts FOLDER
import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import { chromium } from "@playwright/test";
import { preview } from "vite";

const ROOT = join(import.meta.dirname, "../..");
const PICTURES: [page: string, files: string, view: string, earlier?: string][] = [
  ["first-steps", "before/*", "overview"],
  ["it-crashed", "error.txt", "overview"],
  ["it-recompiles", "before/*", "recompiles"],
  ["it-breaks-the-graph", "before/*", "breaks"],
  ["compiling-is-slow", "before/*", "time"],
  ["it-is-slower-than-eager", "state/runs/*/trace/*", "runtime"],
  ["ranks-hang", "before/*", "ranks"],
  ["sending-a-log", "trace/*", "share"],
  ["ci-and-agents", "after/*", "compare", "before/*"],
];

const server = await preview({ root: join(ROOT, "site"), preview: { port: 0 } });
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
for (const [name, files, view, earlier] of PICTURES) {
  const find = (pattern: string) => {
    const found = globSync(join(process.argv[2] ?? "", name, pattern)).sort();
    return found.filter((file) => dirname(file) === dirname(found[0] ?? "")); // of the first run
  };
  const page = await browser.newPage({ viewport: { width: 1120, height: 600 } });
  await page.goto(`${server.resolvedUrls?.local[0] ?? ""}#view=${view}`);
  await page.locator("input[type=file][multiple]").setInputFiles(find(files));
  await page.locator("html[data-state=ready]").waitFor();
  if (earlier) {
    const picker = page.waitForEvent("filechooser");
    await page.getByRole("button", { name: "Compare with another log" }).click();
    await (await picker).setFiles(find(earlier));
  }
  await page.waitForTimeout(2000);
  await page.screenshot({ path: join(ROOT, `docs/guide/pictures/${name}.png`) });
}
await browser.close();
await server.close();
