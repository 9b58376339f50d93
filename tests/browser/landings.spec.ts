// A link, a search result or something typed leads to the thing that it names.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test, type Viewer } from "./harness.ts";
import { CONSOLE_SAMPLE, fixtureFiles, LAZY_STEP, MIXED, profiled } from "./logs.ts";

const PROVENANCE = fixtureFiles("2.14/provenance");
const RANKS = ["rank_0", "rank_1"].map((rank) =>
  join(import.meta.dirname, `../fixtures/casebook/ddp/trace_${rank}.log.gz`),
);
const TORCHRUN = join(import.meta.dirname, "../fixtures/torch_logs/2.14/torchrun.stderr.gz");

/** Fails unless the view shows what a link with this text promised. */
async function expectLanding({ page, main }: Viewer, text: string, view: string | null) {
  const [, file, line] = /^(?:\S*\/)?([^\s/]+\.py):(\d+)$/.exec(text) ?? [];
  const [id] = /(?<=^\s*\[)\d+\/\d+(?=\])/.exec(text) ?? [];
  await expect(main.locator(".placeholder.pending")).toHaveCount(0);
  if (file && view === "source") {
    await expect(main.locator("h1")).toContainText(file);
    const chosen = main.locator(".code-line[aria-current] .line-number");
    await expect(chosen).toHaveText(line ?? "");
    await expect(chosen).toBeInViewport();
  } else if (id && view === "compiles") {
    await expect(page.getByRole("region", { name: "Detail" }).locator("header")).toContainText(id);
  } else if (/^line [\d,]+ of the log$/i.test(text)) {
    await expect(
      main.locator("[aria-current=true], [aria-selected=true]").first(),
    ).toBeInViewport();
  }
  await expect(main).not.toContainText(/is not here|met a fault|has no (such|compile called)/);
}

async function linksIn({ main }: Viewer): Promise<[href: string, text: string][]> {
  const read = () =>
    main
      .locator("a[href^='#']:visible")
      .evaluateAll((all) =>
        all.map((a): [string, string] => [
          a.getAttribute("href") ?? "",
          (a as HTMLElement).innerText.trim(),
        ]),
      );
  let links: [string, string][] = [];
  await expect(async () => {
    const before = links.join();
    links = await read();
    expect(await main.locator(".placeholder.pending").count()).toBe(0);
    expect(links.join()).toBe(before);
  }).toPass({ intervals: [100] });
  return links;
}

for (const [title, files] of [
  ["two ranks", RANKS],
  ["a profiled run", profiled("loop_break")],
  ["every format", MIXED],
] as const) {
  const tag = files === RANKS ? [] : ["@exhaustive"];
  test(`every link of every view lands, in ${title}`, { tag }, async ({ viewer }) => {
    test.setTimeout(400_000);
    await viewer.open([...files]);
    await viewer.showMore();
    const views = await viewer.views.evaluateAll((all) => all.map((a) => a.getAttribute("href")));
    const links = new Map<string, string>();
    for (const view of views) {
      await viewer.visit(view ?? "");
      for (const [href, text] of await linksIn(viewer)) links.set(href, text);
    }
    expect(links.size).toBeGreaterThan(60);
    for (const [href, text] of links) {
      await test.step(`${text} at ${href}`, async () => {
        const view = new URLSearchParams(href.slice(1)).get("view");
        await viewer.visit(href);
        await expect(viewer.views.and(viewer.page.locator("[aria-current]"))).toHaveAttribute(
          "href",
          new RegExp(`view=${view ?? ""}`),
        );
        await expectLanding(viewer, text, view);
      });
    }
  });
}

test("a search result is marked and in view, in JSON and in a record", async ({ page, viewer }) => {
  await viewer.open(PROVENANCE, "#view=search&filter=triton.cudagraphs");
  const rows = viewer.main.getByRole("option");
  await rows.filter({ hasText: "fx_graph_cache_miss_0.json" }).first().click();
  await expect(viewer.detail.locator(".current-match")).toHaveText("triton.cudagraphs");
  await expect(viewer.detail.locator(".current-match")).toBeInViewport();
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/view=artifacts/);
  await expect(viewer.detail.locator(".linked-line").first()).toContainText("triton.cudagraphs");

  await viewer.visit("#view=search&filter=joint_graph_pass_time_us");
  await rows
    .filter({ has: page.locator("mark") })
    .first()
    .click();
  await expect(viewer.detail.locator("mark").first()).toBeInViewport();
});

test("ranks and compiles are compared as the page prints them", async ({ page, viewer }) => {
  async function compare(what: string, first: string, second: string) {
    await viewer.visit("#view=compare");
    await page.getByLabel(`First ${what}`).fill(first);
    await page.getByLabel(`Second ${what}`).fill(second);
    await page.keyboard.press("Enter");
  }
  await viewer.open(RANKS);
  await compare("rank", "0", "1");
  await expect(viewer.main).toContainText("From rank_0 to rank_1");
  await compare("compile", "rank_0 [4/0]", "[4/0]");
  await expect(page.getByRole("alert")).toContainText("rank_0/4/0 or rank_1/4/0");
  await expect(page.getByLabel("First compile")).toHaveValue("rank_0 [4/0]");

  await viewer.open(fixtureFiles("2.14/recompiles"));
  await compare("compile", "0", "[0/1_0]");
  await expect(page).toHaveURL(/compile=0\/1&was=0\/0/);
});

test("the log view searches each rank's file, though they have one name", async ({
  page,
  viewer,
}) => {
  const lines = gunzipSync(await readFile(TORCHRUN))
    .toString()
    .split("\n");
  const paths = [];
  for (const rank of [0, 1]) {
    const folder = test.info().outputPath(String(rank));
    await mkdir(folder);
    const own = lines.filter((line) => line.startsWith(`[rank${rank}]`));
    paths.push(join(folder, "stderr.log"));
    await writeFile(join(folder, "stderr.log"), [...own, `marker of ${rank}\n`].join("\n"));
  }
  await viewer.open(paths, "#view=log");
  const shown = page.getByRole("region", { name: "Lines of the log" });
  const search = page.getByRole("searchbox", { name: "Search" });
  for (const rank of [0, 1]) {
    await search.fill(`marker of ${rank}`);
    await expect(shown).toContainText(`marker of ${rank}`);
  }
  await search.fill("marker");
  await expect(shown).toContainText("marker of 0");
  await page.getByRole("group", { name: "Other files" }).getByRole("link").click();
  await expect(shown).toContainText("marker of 1");

  await page.goto("about:blank");
  await viewer.open([CONSOLE_SAMPLE], "#view=log");
  await search.fill("[0/1]");
  await expect(shown).toContainText("Recompiling function");
});

test("Go to takes a file and a line", async ({ page, viewer }) => {
  await viewer.visit("#url=samples/training.log.gz");
  await page.getByRole("button", { name: "Go to" }).click();
  await page.getByRole("combobox", { name: "Go to" }).fill("sample.py:18");
  await expect(page.getByRole("option").first()).toContainText("Line");
  await page.keyboard.press("Enter");
  await expectLanding(viewer, "sample.py:18", "source");
  await expect(viewer.detail.locator(".page")).toBeFocused();
  await expect(viewer.main.locator("li:has(> [aria-current])")).toContainText("branch");
});

test("a node is found by its name first, and a chosen line stands out", async ({
  page,
  viewer,
}) => {
  await viewer.open(PROVENANCE, "#view=graphs");
  await page.getByRole("searchbox", { name: "Find a node" }).fill("gated");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("region", { name: "Selected node" }).locator("h2")).toHaveText(
    "gated",
  );

  await viewer.show("Provenance");
  const line = page.getByRole("region", { name: "Source" }).getByRole("button").nth(1);
  await line.click();
  await expect(line).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator(".quoted-lines [aria-pressed=true]")).toHaveCount(1);
});

test("a divergence of ranks has its file and line", async ({ viewer }) => {
  await viewer.open(RANKS, "#view=ranks");
  await expect(
    viewer.main
      .locator(".notice")
      .getByRole("link", { name: /^program\.py:\d+$/ })
      .first(),
  ).toBeVisible();
});

test("on a phone, no word is broken into a column", async ({ page, viewer }) => {
  await page.setViewportSize({ width: 390, height: 780 });
  await viewer.open([LAZY_STEP, ...PROVENANCE]);
  for (const [fragment, selector] of [
    ["#view=flame", ".flame-legend > .grow"],
    ["#view=ops&item=@1", ".ledger .row > :first-child"],
    ["#view=environment&filter=False", ".settings td"],
  ] as const) {
    await viewer.visit(fragment);
    const box = await page.locator(selector).first().boundingBox();
    expect(box?.width, fragment).toBeGreaterThan(200);
  }
});
