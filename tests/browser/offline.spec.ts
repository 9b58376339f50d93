// The hosted site's service worker: no network, and a new release.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import type { RequestListener } from "node:http";
import { join, relative } from "node:path";
import type { Page } from "@playwright/test";
import type { Release } from "../../site/src/offline/release.ts";
import { expect, headersFor, SITE, test, Viewer } from "./harness.ts";
import { GRAPH_BREAKS, packedLog } from "./logs.ts";

test.use({ serviceWorkers: "allow" });

type Files = Map<string, Buffer>;

const BUILT: Files = new Map(
  readdirSync(SITE, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .map((path) => [relative(SITE, path), readFileSync(path)]),
);

/** The site as if every script had changed: each has a new name, and the old names are gone. */
function nextRelease(): Files {
  const renamed = (text: string) => text.replace(/(-[\w-]{8})\.js\b/g, "$1.next.js");
  const files: Files = new Map(
    [...BUILT].map(([name, bytes]) => [
      renamed(name),
      /\.(js|html)$/.test(name) ? Buffer.from(renamed(bytes.toString())) : bytes,
    ]),
  );
  const [list = "", ...code] = String(files.get("service-worker.js")).split("\n");
  const release = JSON.parse(list.slice(list.indexOf("{"), -1)) as Release;
  release.id = "next";
  for (const [name, bytes] of files) {
    if (name in release.files) {
      release.files[name] = `sha256-${createHash("sha256").update(bytes).digest("base64")}`;
    }
  }
  const worker = [`const RELEASE = ${JSON.stringify(release)};`, ...code].join("\n");
  return files.set("service-worker.js", Buffer.from(worker));
}

/** As GitHub Pages: under a project's path, and cacheable. With no `files`, it is unreachable. */
class Host {
  files: Files | null = new Map(BUILT).set("mine.log.gz", packedLog);
  readonly asked: string[] = [];

  readonly listener: RequestListener = ({ url = "" }, response) => {
    const name = url.replace("/project/", "") || "index.html";
    const bytes = this.files?.get(name);
    this.asked.push(name);
    if (!this.files) response.destroy();
    else if (!bytes) response.writeHead(404).end();
    else
      response.writeHead(200, { ...headersFor(name), "Cache-Control": "max-age=600" }).end(bytes);
  };
}

async function firstVisit(page: Page, origin: string): Promise<Viewer> {
  const viewer = new Viewer(page, `${origin}/project/`);
  await viewer.visit();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return viewer;
}

/** Leaves the page only what the service worker has. */
async function forgetHttpCache(page: Page): Promise<void> {
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
}

async function expectBreaks(viewer: Viewer): Promise<void> {
  await viewer.show("Graph breaks");
  await expect(viewer.page.locator(".source-line").first()).toBeVisible();
}

const storedReleases = (page: Page) => page.evaluate(() => caches.keys());
const script = (page: Page) => page.locator("script[src]").getAttribute("src");

test("one visit is enough to work offline, and keeps no log", async ({ page, serve }) => {
  const host = new Host();
  const viewer = await firstVisit(page, await serve(host.listener));
  const upFront = host.asked.slice(0, host.asked.indexOf("service-worker.js"));
  expect(upFront.map((name) => name.replace(/-.{8}\./, ".")).sort()).toEqual([
    "assets/index.js",
    "assets/style.css",
    "assets/tlview.wasm",
    "assets/worker.js",
    "icon.svg",
    "index.html",
  ]);
  expect(host.asked.filter((name) => /\.wasm|samples/.test(name))).toHaveLength(1);
  await viewer.visit("#url=mine.log.gz");
  await viewer.reaches("ready");

  host.files = null;
  await forgetHttpCache(page);
  await page.reload();
  await viewer.reaches("error");
  await viewer.choose(GRAPH_BREAKS);
  await expectBreaks(viewer);

  await page.locator(".advice summary").first().click();
  const opened = page.context().waitForEvent("page");
  await page.getByRole("link", { name: "This rule in the manual" }).click();
  await expect((await opened).locator("h2:target")).toBeInViewport();
});

test("a release reaches a new tab, while an open one keeps its own", async ({ page, serve }) => {
  const host = new Host();
  const old = await firstVisit(page, await serve(host.listener));
  await old.open(GRAPH_BREAKS);

  host.files = nextRelease();
  await forgetHttpCache(page);
  const tab = await page.context().newPage();
  const fresh = new Viewer(tab, old.url);
  await fresh.visit();
  expect(await script(tab)).toContain(".next.js");
  await tab.evaluate(async () => {
    const changed = new Promise((done) => (navigator.serviceWorker.oncontrollerchange = done));
    await (await navigator.serviceWorker.ready).update();
    await changed;
  });
  await tab.reload();
  await expectBreaks(old);

  await page.close();
  host.files = null;
  await forgetHttpCache(tab);
  await fresh.reopen(GRAPH_BREAKS);
  expect(await script(tab)).toContain(".next.js");
  await expectBreaks(fresh);
  await expect.poll(() => storedReleases(tab)).toEqual([expect.stringMatching(/ next$/)]);
});

test("a release that is half uploaded is not stored", async ({ page, serve }) => {
  const host = new Host();
  const viewer = await firstVisit(page, await serve(host.listener));

  host.files = nextRelease().set("index.html", BUILT.get("index.html") ?? Buffer.of());
  const outcome = await page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing;
    await new Promise((changed) => worker?.addEventListener("statechange", changed));
    return worker?.state;
  });
  expect(outcome).toBe("redundant");

  host.files = null;
  await viewer.reopen(GRAPH_BREAKS);
  await expectBreaks(viewer);
});
