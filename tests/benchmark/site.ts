// Measures the built page in Chromium. Every visit starts with an empty browser cache.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { chromium, type Browser, type Page } from "@playwright/test";
import { preview, type PreviewServer } from "vite";
import type { Usage } from "./command.ts";
import { zoomThrough } from "./flame-chart.ts";
import { type LogViewRun, scrollThrough } from "./log-view.ts";
import { type LongLogRun, timeArtifact, tourViews, watchFirstScreen } from "./long-log.ts";
import { tlview } from "./measures.ts";
import { type ModulesList, scrollModules } from "./modules-view.ts";
import { type OpsView, useOpsView } from "./ops-views.ts";
import type { Smoothness } from "./smoothness.ts";

const root = join(import.meta.dirname, "../..");
const LARGEST_LOG_MS = 300_000;

export class Site implements AsyncDisposable {
  readonly #server: PreviewServer;
  readonly #browser: Browser;

  private constructor(server: PreviewServer, browser: Browser) {
    this.#server = server;
    this.#browser = browser;
  }

  static async start(): Promise<Site> {
    const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
    const server = await preview({ root: join(root, "site"), preview: { port: 0 } });
    return new Site(server, browser);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#browser.close();
    await this.#server.close();
  }

  get browserVersion(): string {
    return this.#browser.version();
  }

  async millisecondsToOverview(log: string, pauseMilliseconds = 0): Promise<number> {
    await using page = await this.#browser.newPage();
    await this.#visit(page);
    await page.waitForTimeout(pauseMilliseconds);
    const stopwatch = await page.evaluateHandle(startStopwatch, "html[data-state=ready]");
    await page.locator("input[type=file][multiple]").first().setInputFiles(log);
    return await stopwatch.evaluate(({ milliseconds }) => milliseconds);
  }

  /** The fastest way found to have the bytes, with nothing done to them: both halves at once. */
  async millisecondsToRead(log: string): Promise<number> {
    await using page = await this.#browser.newPage();
    await page.setContent("<input type=file>");
    await page.locator("input").setInputFiles(log);
    return await page.locator("input").evaluate(async ({ files }: HTMLInputElement) => {
      const start = performance.now();
      const file = files?.[0] ?? new Blob();
      const drain = async (half: Blob) => {
        const reader = half.stream().getReader({ mode: "byob" });
        let read = await reader.read(new Uint8Array(512 << 10));
        while (!read.done) read = await reader.read(new Uint8Array(read.value.buffer));
      };
      await Promise.all([file.slice(0, file.size / 2), file.slice(file.size / 2)].map(drain));
      return performance.now() - start;
    });
  }

  async longLogRun(log: string): Promise<LongLogRun> {
    const listing = execFileSync(tlview, ["ls", log], { encoding: "utf8", maxBuffer: 1e9 });
    const graphs = listing.match(/\S+dynamo_output_graph_0.txt/g) ?? [];
    await using page = await this.#browser.newPage();
    await this.#visit(page);
    const firstScreen = await page.evaluateHandle(watchFirstScreen);
    const stopwatch = await page.evaluateHandle(startStopwatch, "html[data-state=ready]");
    await page.locator("input[type=file][multiple]").setInputFiles(log);
    const milliseconds = await stopwatch.evaluate((started) => started.milliseconds);
    await page.evaluate(timeArtifact, graphs[graphs.length >> 1] ?? ""); // to load the view itself
    return {
      milliseconds,
      percentRead: await firstScreen.evaluate((watched) => watched.percentRead),
      firstArtifact: await page.evaluate(timeArtifact, graphs[0] ?? ""),
      lastArtifact: await page.evaluate(timeArtifact, graphs.at(-1) ?? ""),
    };
  }

  async tourSmoothness(log: string): Promise<Smoothness> {
    await using page = await this.#open(log);
    return await tourViews(page);
  }

  async flameChartSmoothness(log: string): Promise<Smoothness> {
    await using page = await this.#open(log);
    await page.getByRole("link", { name: "Time", exact: true }).click();
    return await zoomThrough(page);
  }

  async logViewRun(log: string): Promise<LogViewRun> {
    await using page = await this.#open(log);
    return await scrollThrough(page);
  }

  async modulesSmoothness(dump: string, list: ModulesList): Promise<Smoothness> {
    await using page = await this.#open(dump);
    return await scrollModules(page, list);
  }

  async opsSmoothness(trace: string, view: OpsView): Promise<Smoothness> {
    await using page = await this.#open(trace);
    return await useOpsView(page, view);
  }

  /** From the files to the matrix of ranks. `cores` is how many the page is told that there are. */
  async ranksRun(files: string[], cores?: number): Promise<Omit<Usage, "userMilliseconds">> {
    await using page = await this.#browser.newPage();
    if (cores !== undefined) {
      await page.addInitScript((value) => {
        Object.defineProperty(navigator, "hardwareConcurrency", { value });
      }, cores);
    }
    await this.#visit(page);
    await page.evaluate(() => (location.hash = "view=ranks"));
    const stopwatch = await page.evaluateHandle(startStopwatch, ".rank-table");
    await page.locator("input[type=file][multiple]").first().setInputFiles(files);
    const milliseconds = await stopwatch.evaluate((started) => started.milliseconds);
    return { milliseconds, peakBytes: await this.#peakOfRenderers() };
  }

  /** The kernel's high-water mark for the largest, which holds the page and its workers. */
  async #peakOfRenderers(): Promise<number> {
    const session = await this.#browser.newBrowserCDPSession();
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    await session.detach();
    const kilobytes = processInfo
      .filter(({ type }) => type === "renderer")
      .map(({ id }) => /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]);
    return Math.max(...kilobytes.map((each) => Number(each ?? 0))) * 1024;
  }

  /** The gzipped size of all that is fetched until the page is ready for a log. */
  async firstVisitBytes(): Promise<number> {
    await using page = await this.#browser.newPage();
    const files = new Set<string>();
    page.context().on("response", (response) => {
      const { protocol, pathname } = new URL(response.url());
      if (protocol !== "http:" || !response.ok()) return;
      files.add(join(root, "build/site", pathname === "/" ? "index.html" : pathname));
    });
    // The module loads behind the page, which tests/browser/opening.spec.ts holds to.
    await page.context().route("**/*.wasm", (route) => route.abort());
    await this.#visit(page);
    return [...files].reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  }

  async #open(log: string): Promise<Page> {
    const page = await this.#browser.newPage();
    await this.#visit(page);
    await page.locator("input[type=file][multiple]").setInputFiles(log);
    await page.locator("html[data-state=ready]").waitFor({ timeout: LARGEST_LOG_MS });
    return page;
  }

  async #visit(page: Page): Promise<void> {
    const url = this.#server.resolvedUrls?.local[0];
    if (!url) throw new Error("the preview server has no address");
    await page.goto(url, { waitUntil: "networkidle" });
    await page.locator("html[data-state=empty]").waitFor();
  }
}

/** Runs inside the page, so that no time spent talking to the browser is counted. */
function startStopwatch(awaited: string): { milliseconds: Promise<number> } {
  const html = document.documentElement;
  let start = NaN;
  addEventListener("input", () => (start = performance.now()), { capture: true, once: true });
  const milliseconds = new Promise<number>((resolve, reject) => {
    new MutationObserver(() => {
      if (document.querySelector(awaited)) resolve(performance.now() - start);
      if (html.dataset.state === "error") reject(new Error("the page could not read the log"));
    }).observe(html, { attributeFilter: ["data-state"], childList: true, subtree: true });
  });
  return { milliseconds };
}
