// The main flows in Safari's engine, through WebKitGTK's driver. `./dev platforms webkit` runs them.
import { type ChildProcess, spawn } from "node:child_process";
import { join } from "node:path";
import { Builder, By, until, type WebDriver } from "selenium-webdriver";
import { preview, type PreviewServer } from "vite";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { commDump, fixtureFiles, GRAPH_BREAKS } from "../browser/logs.ts";

const PATIENCE_MS = 30_000;
const DRIVER_PORT = 4445;

let server: PreviewServer;
let driver: ChildProcess;
let browser: WebDriver;

beforeAll(async () => {
  const root = join(import.meta.dirname, "../../site");
  server = await preview({ root, base: "/some/project/", preview: { port: 0 } });
  driver = spawn("WebKitWebDriver", [`--port=${DRIVER_PORT}`], { stdio: "ignore" });
  const address = `http://127.0.0.1:${DRIVER_PORT}`;
  await vi.waitFor(() => fetch(`${address}/status`), PATIENCE_MS);
  browser = await new Builder().usingServer(address).forBrowser("MiniBrowser").build();
});

afterAll(async () => {
  await browser.quit().finally(() => driver.kill());
  await server.close();
});

function find(selector: string) {
  return browser.wait(until.elementLocated(By.css(selector)), PATIENCE_MS);
}

async function visit(fragment = ""): Promise<void> {
  await browser.get("about:blank");
  await browser.get(`${server.resolvedUrls?.local[0]}${fragment}`);
}

async function give(files: string[]): Promise<void> {
  await find("input[type=file][multiple]").sendKeys(files.join("\n"));
  await find("html[data-state=ready]");
}

function textOf(selector: string) {
  const read = () =>
    browser.executeScript("return document.querySelector(arguments[0])?.textContent", selector);
  return expect.poll(read, { timeout: PATIENCE_MS });
}

test("a log leads to a break's line, and the link reopens there", async () => {
  await visit();
  await give(GRAPH_BREAKS);
  await find(".findings a[href*='view=breaks']").click();
  await textOf(".source-line").toContain("# break");
  await browser.navigate().refresh();
  await give(GRAPH_BREAKS); // The driver's window is private, and WebKit stores no file in one.
  await textOf(".source-line").toContain("# break");
  await browser.executeScript('location.hash = "0_0_1/dynamo_output_graph_0.txt"');
  await textOf(".cm-content").toContain("class GraphModule");
});

test.each([fixtureFiles("2.14/provenance"), [commDump("odd_layer")]])(
  "every view opens",
  async (...files) => {
    await visit();
    await give(files);
    await find(".views button").click();
    const keys = await browser.executeScript<string[]>(
      'return [...document.querySelectorAll(".views a")].map((link) => link.ariaKeyShortcuts)',
    );
    expect(keys.length).toBeGreaterThan(3);
    for (const key of keys) {
      await browser.executeScript(
        "arguments[0].click()",
        find(`.views a[aria-keyshortcuts="${key}"]`),
      );
      await find(`.views [aria-current][aria-keyshortcuts="${key}"]`);
      await textOf("main .pending").toBeFalsy();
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
  const button = By.xpath("//main//button[contains(., 'Redact')]");
  await browser.wait(until.elementLocated(button), PATIENCE_MS).click();
  await textOf("main").toContain("anonUser1");
});
