import { readFileSync, writeFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "./harness.ts";
import { commDump, CONSOLE_SAMPLE, fixtureFiles, LAZY_SAMPLE, LAZY_STEP, MIXED } from "./logs.ts";

/** Each with something that only its own facet can put there. */
const SHOWN = {
  Log: ".log-row .log-level",
  "Graph breaks": ".source-line",
  Time: "canvas",
  Modules: "[role=treeitem]",
  "Dump differences": "mark",
  "Lazy graphs": ".ledger .badge",
  Metrics: "main .facts",
  Operators: ".ops .ledger-heading",
  "Flame graph": ".bar-label",
  Graphs: ".fx-drawing svg",
};

test("a mixed drop shows every view, each with a name and a key of its own", async ({
  page,
  viewer,
}) => {
  await viewer.visit();
  await viewer.drop(MIXED);
  await viewer.reaches("ready");
  await expect(page.locator(".totals dl > :first-child dt")).toContainText([
    "Compile time",
    "Collectives",
    "Lazy compiles",
    "Operator calls",
    "Problems",
  ]);
  await expect(viewer.main.getByRole("button", { name: /Graph break/ }).first()).toBeVisible();
  await expect(viewer.main.locator(".collective-table")).toBeVisible();

  await viewer.showMore();
  for (const attribute of ["href", "aria-keyshortcuts"]) {
    const values = await viewer.views.evaluateAll(
      (links, name) => links.map((link) => link.getAttribute(name)),
      attribute,
    );
    expect([...new Set(values)]).toEqual(values);
  }
  for (const [title, drawn] of Object.entries(SHOWN)) {
    const link = viewer.views.filter({ hasText: new RegExp(`^${title}(\\d|not logged|$)`) });
    await page.keyboard.press((await link.getAttribute("aria-keyshortcuts")) ?? "");
    await expect(link).toHaveAttribute("aria-current", "page");
    await expect(page.locator(drawn).first(), title).toBeVisible();
  }
});

test("a view says when the chosen process lacks its facet", async ({ page, viewer }) => {
  await viewer.open(MIXED, "#view=modules");
  const processes = page.getByLabel("Process");
  const compiling = processes.locator("option", { hasText: /\(\d+ compiles\)/ }).first();
  await processes.selectOption(await compiling.getAttribute("value"));
  await expect(viewer.main.getByRole("note")).toContainText("has no CommDebugMode dump");
  await page.getByRole("link", { name: "Look in all processes" }).click();
  await expect(page.getByRole("treeitem").first()).toBeVisible();
});

test("`graphs` is the lazy ones only in a log with no compiles", async ({ page, viewer }) => {
  await viewer.open(LAZY_SAMPLE, "#view=graphs");
  await expect(page).toHaveTitle(/^Lazy graphs/);
  await expect(viewer.views.filter({ hasText: "Metrics" })).toHaveAttribute(
    "aria-keyshortcuts",
    "m",
  );
  await viewer.choose(MIXED);
  await expect(page).toHaveTitle(/7 files/);
  await viewer.visit("#view=graphs");
  await expect(page).toHaveTitle(/^Graphs/);
});

test("one console file can hold compiles and XLA's output", async ({ page, viewer }) => {
  const texts = [CONSOLE_SAMPLE, ...LAZY_SAMPLE].map((path) =>
    gunzipSync(readFileSync(path)).toString(),
  );
  await viewer.openText(texts.join("\n"));
  for (const title of ["Log", "Graph breaks", "Lazy graphs", "Metrics"] as const) {
    await viewer.views.filter({ hasText: new RegExp(`^${title}(\\d|not logged|$)`) }).click();
    await expect(page.locator(SHOWN[title]).first(), title).toBeVisible();
  }
});

test("a job of many ranks keeps the files that are no traces", async ({ page, viewer }) => {
  const [trace = ""] = fixtureFiles("2.9/multi_rank_diverge").sort();
  const ranks = Array.from({ length: 8 }, (_, rank) => {
    const path = test.info().outputPath(`dedicated_log_torch_trace_rank_${rank}.log.gz`);
    writeFileSync(path, readFileSync(trace));
    return path;
  });
  await viewer.open([...ranks, CONSOLE_SAMPLE, commDump("odd_layer"), LAZY_STEP]);
  const owners = [
    ["Log", "pid_26437"],
    ["Modules", "noise_3"],
    ["Operators", "pid_20838"],
  ] as const;
  for (const [title, process] of owners) {
    await page.getByLabel("Process").selectOption(process);
    await viewer.views.filter({ hasText: new RegExp(`^${title}$`) }).click();
    await expect(page.locator(SHOWN[title]).first(), title).toBeVisible();
  }
  await page.getByLabel("Process").selectOption("");
  await viewer.show("Time");
  await expect(viewer.main).toContainText("one process at a time");
  await page.getByLabel("Process").selectOption("rank_5");
  await expect(page.locator("canvas").first()).toBeVisible();
});
