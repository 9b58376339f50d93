// The main flows in the system's own Firefox. Playwright drives only its patched build of it.
import { join } from "node:path";
import { type Browser, launch, type Page } from "puppeteer-core";
import { preview, type PreviewServer } from "vite";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { commDump, fixtureFiles, GRAPH_BREAKS } from "../browser/logs.ts";

vi.setConfig({ testTimeout: 120_000, hookTimeout: 120_000 });

let server: PreviewServer;
let browser: Browser;
let page: Page;
const errors: unknown[] = [];

beforeAll(async () => {
  const executablePath = process.env.FIREFOX;
  if (!executablePath) throw new Error("Set FIREFOX to the browser's path, or use ./dev test.");
  const root = join(import.meta.dirname, "../../site");
  server = await preview({ root, base: "/some/project/", preview: { port: 0 } });
  const extraPrefsFirefox = { "network.dns.disabled": true };
  browser = await launch({ browser: "firefox", executablePath, extraPrefsFirefox });
});

afterAll(async () => {
  await browser.close();
  await server.close();
});

beforeEach(async () => {
  page = await browser.newPage();
  await page.setViewport({ width: 1280, height: 720 });
  page.on("pageerror", (error) => errors.push(error));
});

afterEach(async () => {
  await page.close();
  expect(errors.splice(0)).toEqual([]);
});

async function visit(fragment = ""): Promise<void> {
  await page.goto(`${server.resolvedUrls?.local[0]}${fragment}`);
}

async function give(files: string[]): Promise<void> {
  await (await page.waitForSelector("input[type=file][multiple]"))?.uploadFile(...files);
  await page.waitForSelector("html[data-state=ready]");
}

function textOf(selector: string) {
  return expect.poll(() => page.$eval(selector, (each) => each.textContent), { timeout: 30_000 });
}

test("a log leads to a break's line, and the link reopens there", async () => {
  await visit();
  await give(GRAPH_BREAKS);
  await page.locator(".findings a[href*='view=breaks']").click();
  await textOf(".source-line").toContain("# break");
  await page.waitForFunction(() => sessionStorage.getItem("tlview logs")?.includes('"kept"'));
  await page.reload();
  await textOf(".source-line").toContain("# break");
  await page.evaluate(() => (location.hash = "0_0_1/dynamo_output_graph_0.txt"));
  await textOf(".cm-content").toContain("class GraphModule");
});

test.each([fixtureFiles("2.14/provenance"), [commDump("odd_layer")]])(
  "every view opens by its key",
  async (...files) => {
    await visit();
    await give(files);
    await page.locator(".views button").click();
    const keys = await page.$$eval(".views a", (links) => links.map((a) => a.ariaKeyShortcuts));
    expect(keys.length).toBeGreaterThan(3);
    for (const key of keys) {
      await page.$eval(":root", () => document.querySelector<HTMLElement>(":focus")?.blur()); // out of any field
      await page.keyboard.type(key ?? "");
      await page.waitForSelector(`.views [aria-current][aria-keyshortcuts="${key}"]`);
      await page.waitForSelector("main .pending", { hidden: true });
      await textOf("main").toMatch(/^(?!.*a fault in tlview).+/s);
    }
  },
);

test("a sample loads by its address, and is searched", async () => {
  await visit("#url=samples/training.log.gz&view=search&filter=smoothed_loss");
  await textOf("mark").toBe("smoothed_loss");
});

test("a log is redacted", async () => {
  await visit("#view=share");
  await give(fixtureFiles("2.14/secrets"));
  await page.locator("button::-p-text(Redact)").click();
  await textOf("main").toContain("anonUser1");
});
