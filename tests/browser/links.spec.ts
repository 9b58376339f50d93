// What the page writes into links, and what those links find in a log and in its redacted copy.
import { execFileSync } from "node:child_process";
import { basename, join } from "node:path";
import { expect, test, type Viewer } from "./harness.ts";
import {
  commDump,
  CONSOLE_SAMPLE,
  CONSOLE_SECRETS,
  fixtureFiles,
  GRAPH_BREAKS,
  LAZY_SAMPLE,
  LAZY_STEP,
  MIXED,
} from "./logs.ts";

const TLVIEW = join(import.meta.dirname, "../../build/native/tlview");
const SECRETS = fixtureFiles("2.14/secrets");
const IN_PAGE = "main a[href^='#']";

const POSITION = String.raw`@\d+`;
const PROCESS = String.raw`(${POSITION}|rank_\d+)`;
const KEY = String.raw`(${PROCESS}/)?[-!\d/~]+|export`;
const ARTIFACT = String.raw`(${PROCESS}/)?[-!\d_~]+/(${POSITION}|[a-z\d_]+)_\d+\.(txt|json)`;
const NAMELESS = String.raw`((${POSITION}|[\d.-]+|\*|all|none),?)+`;

/** All that each parameter may hold. Any that is not here holds numbers and positions alone. */
const ALLOWED: Partial<Record<string, string>> = {
  log: "[0-9a-f]{16}",
  against: "[0-9a-f]{16}",
  view: "[a-z]+",
  process: PROCESS,
  base: PROCESS,
  compile: KEY,
  was: KEY,
  artifact: ARTIFACT,
  from: ARTIFACT,
  item: `${NAMELESS}|inputs|stack|metrics|records|raw|phases|passes`,
  tab: "forward|backward|checkpointing|bottom-up|compiles|pre_grad|post_grad|code|source",
  pass: "forward|backward|checkpointing",
  caller: `${POSITION}|python`,
  collective: String.raw`_?c10d\w*\.\w+`,
};

function namesIn(fragment: string): string[] {
  const parameters = new URLSearchParams(fragment.slice(1));
  if (parameters.get("view") === "options") return [];
  parameters.delete("filter");
  return [...parameters].flatMap(([name, value]) => {
    const isAllowed = new RegExp(`^(${ALLOWED[name] ?? NAMELESS})$`).test(value);
    return isAllowed && !/canary/i.test(value) ? [] : `${name}=${value}`;
  });
}

/** Once the view has drawn, and every position is known. */
async function linksOf({ page }: Viewer): Promise<string[]> {
  const read = () =>
    page.locator(IN_PAGE).evaluateAll((links) => links.map((a) => a.getAttribute("href") ?? ""));
  let links: string[] = [];
  await expect(async () => {
    const before = links.join();
    links = [await page.evaluate(() => location.hash), ...(await read())];
    expect(await page.locator("main .placeholder.pending").count()).toBe(0);
    expect(links.filter((link) => link.includes("@_"))).toEqual([]);
    expect(links.join()).toBe(before);
  }).toPass({ intervals: [60], timeout: 20_000 });
  return links;
}

/** Follows one link of each shape, from every view, and gives all that it met. */
async function walk(viewer: Viewer): Promise<string[]> {
  const shapeOf = (link: string) => link.replace(/(?<!view|tab)=[^&]*/g, "");
  await viewer.showMore();
  const queue = await viewer.views.evaluateAll((links) =>
    links.map((a) => a.getAttribute("href") ?? ""),
  );
  const shapes = new Set(queue.map(shapeOf));
  const met = new Set<string>();
  for (const fragment of queue) {
    await viewer.visit(fragment);
    for (const link of await linksOf(viewer)) {
      met.add(link);
      if (!shapes.has(shapeOf(link))) queue.push(link);
      shapes.add(shapeOf(link));
    }
  }
  return [...met];
}

for (const [title, files, expected] of [
  ["a trace", SECRETS, [/source&item=@/, /breaks&item=@/, /recompiles&item=@/, /\/@\d+_0\.txt/]],
  ["every format", [...MIXED, CONSOLE_SECRETS], [/modules.*item=@/, /file=@/]],
  ["two processes", [...SECRETS, ...fixtureFiles("2.14/failure")], [/compile=@2\/0\/0/]],
] as const) {
  test(`no link in ${title} holds a name`, { tag: "@exhaustive" }, async ({ viewer }) => {
    test.slow();
    await viewer.open([...files]);
    const links = await walk(viewer);
    expect([...new Set(links.flatMap(namesIn))]).toEqual([]);
    for (const pattern of expected) expect(links).toContainEqual(expect.stringMatching(pattern));
  });
}

test("a link that has a name opens there, and the name leaves the address", async ({
  page,
  viewer,
}) => {
  const bytecode = "2_0_0/torch_dynamo_resume_in_CANARY_FUNC_report_at_29_ORIGINAL_BYTECODE_0.txt";
  const released: [files: string[], fragment: string, shown: string][] = [
    [SECRETS, `#${bytecode}`, bytecode],
    [fixtureFiles("2.14/provenance"), "#view=graphs&item=gated", "gated"],
    [[commDump("odd_layer")], "#view=modules&item=Model.layers.3.up&zoom=Model", "layers.3.up"],
    [[LAZY_STEP], "#view=ops&item=aten.dim", "aten.dim"],
    [LAZY_SAMPLE, "#view=metrics&item=CreateLtcTensor", "CreateLtcTensor"],
    [[CONSOLE_SAMPLE, CONSOLE_SECRETS], "#view=log&file=secrets.log.gz&filter=jdoe", "jdoe"],
  ];
  for (const [files, fragment, shown] of released) {
    await page.goto("about:blank");
    await viewer.open(files, fragment);
    await expect.poll(() => namesIn(new URL(page.url()).hash), fragment).toEqual([]);
    await expect(page).toHaveURL(/@\d/);
    await viewer.reopen(files);
    const detail = fragment.includes("item=") && !fragment.includes("graphs");
    await expect(detail ? viewer.detail : viewer.main, fragment).toContainText(shown);
  }
});

test("a C++ caller and a kernel are chosen by position", async ({ page, viewer }) => {
  for (const [files, fragment, linked] of [
    [[LAZY_STEP], "#view=ops&item=aten.sym_size", "a[href*='caller=@']:not([href*='@_'])"],
    [fixtureFiles("2.14/provenance"), "#view=provenance", "a[href$='item=@2']"],
  ] as const) {
    await page.goto("about:blank");
    await viewer.open([...files], fragment);
    expect((await linksOf(viewer)).flatMap(namesIn)).toEqual([]);
    const link = viewer.main.locator(linked).first();
    const text = await link.innerText();
    await viewer.visit((await link.getAttribute("href")) ?? "");
    await viewer.reopen([...files]);
    const chosen = viewer.main.locator("[aria-current=true], [aria-selected=true]");
    await expect.poll(() => chosen.allInnerTexts()).toContain(text);
  }
});

test("a second log is named by its fingerprint", async ({ page, viewer }) => {
  const [earlier = ""] = fixtureFiles("2.14/before_after_before");
  await viewer.open(fixtureFiles("2.14/before_after_after"), "#view=compare");
  await viewer.pick("Compare with another log", [earlier]);
  await expect(page.getByText(`Compared with ${basename(earlier)}`)).toBeVisible();
  await viewer.main.locator("a[href*='view=compare'][href*='compile=']").first().click();
  await expect(page).toHaveURL(/against=.*was=|compile=.*against=/);
  expect(namesIn(new URL(page.url()).hash)).toEqual([]);
});

/** The numbers in the selected row, such as its line and its cost, tell it from the others. */
async function selectedNumbers({ page }: Viewer): Promise<string> {
  const row = page.locator("main [aria-selected=true]").first();
  const text = await row.evaluate((element) => (element as HTMLElement).innerText);
  return text.match(/(?<![\w.])[1-9]\d*(\.\d+)?(?!\w)/g)?.join(" ") ?? "";
}

for (const [view, files] of [
  ["breaks", GRAPH_BREAKS],
  ["recompiles", fixtureFiles("2.14/recompiles")],
  ["failures", fixtureFiles("2.14/failure_kinds")],
  ["source", [...GRAPH_BREAKS, ...fixtureFiles("2.14/recompiles"), ...SECRETS]],
  ["ops", [LAZY_STEP]],
  ["metrics", LAZY_SAMPLE],
] as const) {
  test(
    `a link to ${view} finds the same in a redacted copy`,
    { tag: "@exhaustive" },
    async ({ page, viewer }) => {
      const copy = test.info().outputPath("copy.log");
      execFileSync(TLVIEW, ["redact", ...files, "--level", "source", "-o", copy]);
      await viewer.open([...files], `#view=${view}`);
      const links = new Set(
        (await linksOf(viewer)).flatMap((link) => /view=\w+&item=@\d+$/.exec(link) ?? []),
      );
      const own = [...links].filter((link) => link.startsWith(`view=${view}&`)).slice(0, 8);
      expect(own.length).toBeGreaterThan(1);

      const selections = async () => {
        const found = [];
        for (const link of own) {
          await viewer.visit(`#${link}`);
          await linksOf(viewer);
          found.push(await selectedNumbers(viewer));
        }
        return found;
      };
      const original = await selections();
      expect(new Set(original).size).toBeGreaterThan(1);
      await page.goto("about:blank");
      await viewer.open([copy]);
      expect(await selections()).toEqual(original);
    },
  );
}
