import { readFile, writeFile } from "node:fs/promises";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";

export const SITE = join(import.meta.dirname, "../../build/site");
const PREFIX = "/some/project/";
const TYPES: Partial<Record<string, string>> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export function headersFor(name: string) {
  return { "Content-Type": TYPES[extname(name)] ?? "application/octet-stream" };
}

const serveSite: RequestListener = ({ url = "" }, response) => {
  const name = url.startsWith(PREFIX) ? url.slice(PREFIX.length) || "index.html" : "missing";
  readFile(join(SITE, name)).then(
    (body) => response.writeHead(200, headersFor(name)).end(body),
    () => response.writeHead(404).end(),
  );
};

/** The page, driven as a user drives it. */
export class Viewer {
  readonly page: Page;
  readonly url: string;

  constructor(page: Page, url: string) {
    this.page = page;
    this.url = url;
  }

  get detail() {
    return this.page.getByRole("region", { name: "Detail" });
  }

  get main() {
    return this.page.getByRole("main");
  }

  get views() {
    return this.page.getByRole("navigation", { name: "Views" }).getByRole("link");
  }

  get text() {
    return this.page.locator(".cm-content");
  }

  async visit(fragment = ""): Promise<void> {
    await this.page.goto(this.url + fragment);
  }

  async choose(paths: string[]): Promise<void> {
    await this.page.locator("input[type=file][multiple]").setInputFiles(paths);
  }

  /** Starts afresh at `fragment` and gives the page these files. */
  async open(paths: string[], fragment = ""): Promise<void> {
    await this.visit(fragment);
    await this.choose(paths);
    await this.reaches("ready");
  }

  async reloadAsAnotherTab(): Promise<void> {
    // As it leaves, since the page may still be saving its log.
    await this.page.evaluate(() => addEventListener("pagehide", () => sessionStorage.clear()));
    await this.page.reload();
  }

  /** Loads the present address afresh, as whoever is sent the link and these files would. */
  async reopen(paths: string[]): Promise<void> {
    await this.reloadAsAnotherTab();
    await this.choose(paths);
    await this.reaches("ready");
  }

  /** Presses a button that opens the browser's picker, and picks these. */
  async pick(button: string, paths: string[]): Promise<void> {
    const picker = this.page.waitForEvent("filechooser");
    await this.page.getByRole("button", { name: button }).click();
    await (await picker).setFiles(paths);
  }

  /** Presses a button that downloads a file, and gives its text. */
  async download(button: string): Promise<string> {
    const download = this.page.waitForEvent("download");
    await this.page.getByRole("button", { name: button }).click();
    return readFile(await (await download).path(), "utf8");
  }

  async openText(log: string, fragment = ""): Promise<void> {
    const path = test.info().outputPath("edited.log");
    await writeFile(path, log);
    await this.open([path], fragment);
  }

  /** A drag from outside the browser, which a page's own events cannot imitate for folders. */
  async drop(paths: string[], at = { x: 20, y: 20 }): Promise<void> {
    const devtools = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: paths, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "dragOver", "drop"] as const) {
      await devtools.send("Input.dispatchDragEvent", { type, ...at, data });
    }
  }

  async show(view: string): Promise<void> {
    const link = this.views.filter({ hasText: new RegExp(`^${view}`) });
    await this.views.first().waitFor();
    if ((await link.count()) === 0) await this.showMore();
    await link.click();
  }

  /** Opens the first finding that has this text, and goes to its evidence. */
  async follow(text: string | RegExp): Promise<void> {
    const finding = this.main.locator(".findings > li", { hasText: text }).first();
    const title = finding.getByRole("button").first();
    if ((await title.getAttribute("aria-expanded")) === "false") await title.click();
    await finding.getByRole("link", { name: /^The evidence/ }).click();
  }

  /** Lists the empty and the rare views too. */
  async showMore(): Promise<void> {
    await this.views.first().waitFor();
    const more = this.page.getByRole("button", { name: "More", exact: true, expanded: false });
    if ((await more.count()) > 0) await more.click();
  }

  async reaches(state: "empty" | "loading" | "ready" | "error"): Promise<void> {
    await expect(this.page.locator("html")).toHaveAttribute("data-state", state);
  }
}

interface Fixtures {
  /**
   * Starts a server on loopback for the length of the test, and gives its origin. With
   * `standsInFor`, it also gets the page's requests to that origin.
   */
  serve: (listener: RequestListener, standsInFor?: string) => Promise<string>;
  viewer: Viewer;
}

/** Every test also fails on an uncaught error, or a request to a server that it did not start. */
export const test = base.extend<Fixtures>({
  serve: async ({ context }, use) => {
    const servers = new Map<string, ReturnType<typeof createServer>>();
    const requested = new Set<string>();
    context.on("request", (request) => requested.add(new URL(request.url()).origin));

    await use(async (listener, standsInFor) => {
      const server = createServer(listener);
      await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
      const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
      servers.set(standsInFor ?? origin, server);
      if (standsInFor) {
        await context.route(`${standsInFor}/**`, async (route) => {
          const url = route.request().url().replace(standsInFor, origin);
          const response = await route.fetch({ url, maxRedirects: 0 }).catch(() => null);
          await (response ? route.fulfill({ response }) : route.abort());
        });
      }
      return origin;
    });

    for (const server of servers.values()) server.close().closeAllConnections();
    expect([...requested].filter((origin) => !servers.has(origin))).toEqual([]);
  },

  viewer: async ({ page, serve }, use) => {
    const errors: string[] = [];
    page.on("pageerror", ({ message }) => errors.push(message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) errors.push(message.text());
    });
    await use(new Viewer(page, (await serve(serveSite)) + PREFIX));
    expect(errors).toEqual([]);
  },
});

export { expect };
