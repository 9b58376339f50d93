// The rows for TORCH_TRACE logs, from one of 128 MB to one of 10 GB.

import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { run } from "./command.ts";
import { peakHeapBytes } from "./heap.ts";
import type { Input } from "./input.ts";
import { type Measure, smoothnessMeasures, timeOf, tlview } from "./measures.ts";
import type { LongLogRun } from "./long-log.ts";
import { medianOf } from "./results.ts";
import type { Site } from "./site.ts";

const SEARCHED = "aten.embedding";
const QUICK_MS = 2500;

/** What every log is held to. Later rows are ratios to `summary` and `page`. */
function opening(log: string, toOverview: () => Promise<number>) {
  const memory = { unit: "MB", limit: 32 + 0.03 * (statSync(log).size / 1e6) } as const;
  const countLines: Measure = { ...timeOf("`wc -l`", "wc", "-l", log), bar: "other" };
  let peakBytes = NaN;
  const summary: Measure = {
    name: "`summary`",
    unit: "ms",
    take: () => ({ peakBytes } = run(tlview, "summary", log)).milliseconds,
    baseline: countLines,
    limit: 4,
    bar: "own",
  };
  const page: Measure = {
    name: "Page, to the overview",
    unit: "ms",
    take: toOverview,
    baseline: summary,
    bar: "own",
  };
  const rows: Measure[] = [
    countLines,
    summary,
    { name: "`summary`, peak memory", take: () => peakBytes / 1e6, ...memory },
    { name: "WebAssembly heap", take: async () => (await peakHeapBytes(log)) / 1e6, ...memory },
    page,
  ];
  return { rows, summary, page };
}

export function openingMeasures(log: string, site: Site): Measure[] {
  return opening(log, () => site.millisecondsToOverview(log)).rows;
}

export function traceMeasures({ plain, gzip }: Input, site: Site, scratch: string): Measure[] {
  const { rows, summary, page } = opening(plain, () => site.millisecondsToOverview(plain));
  const bareRead: Measure = {
    name: "Chromium, only reading the file",
    unit: "ms",
    take: () => site.millisecondsToRead(plain),
    bar: "other",
  };
  const gunzip = timeOf("`gzip -dc`", "gzip", "-dc", gzip);
  const grep = timeOf("`grep -c`", "grep", "-c", "-F", SEARCHED, plain);
  const pack = timeOf("`gzip`", "gzip", "-c", plain);
  const redact = [tlview, "redact", plain, "--force", "-o", join(scratch, "redacted.log")];
  return [
    ...rows,
    {
      name: "Page, after a pause of 3 s",
      unit: "ms",
      take: () => site.millisecondsToOverview(plain, 3000),
      baseline: summary,
    },
    bareRead,
    { ...page, sameAs: page, baseline: bareRead, limit: 1.2, bar: undefined },
    gunzip,
    { ...timeOf("`summary`, gzip", tlview, "summary", gzip), baseline: gunzip, limit: 1 },
    grep,
    {
      ...timeOf("`tlview grep -c`", tlview, "grep", "-cF", SEARCHED, plain),
      baseline: grep,
      limit: 3,
    },
    { ...timeOf("`redact`", ...redact), baseline: summary, limit: 10 },
    pack,
    {
      ...timeOf("`redact --level source`", ...redact, "--level", "source"),
      baseline: pack,
      limit: 1,
    },
    ...tlparseMeasures(plain, summary, page, scratch),
    {
      name: "First visit, until the landing page works",
      unit: "KB",
      take: async () => (await site.firstVisitBytes()) / 1e3,
      limit: 300,
    },
  ];
}

function tlparseMeasures(log: string, summary: Measure, page: Measure, scratch: string): Measure[] {
  const report = join(scratch, "report");
  const writing = (name: string, ...command: string[]): Measure => ({
    name,
    unit: "ms",
    bar: command[0] === tlview ? "own" : "other",
    take() {
      rmSync(report, { recursive: true, force: true });
      return run(...command, log, "--no-browser", "-o", report).milliseconds;
    },
  });
  const extract = writing("`extract -p`", tlview, "extract", "-p");
  const tlparse = process.env.TLPARSE;
  if (!tlparse) return [extract];
  const full = { ...writing("tlparse", tlparse), baseline: summary, floor: 50 };
  const plain = { ...writing("`tlparse -p`", tlparse, "-p"), baseline: summary, floor: 15 };
  return [
    extract,
    full,
    { ...full, sameAs: full, baseline: page, floor: 20 },
    plain,
    { ...plain, sameAs: plain, baseline: extract, floor: 4 },
  ];
}

/** With `gzip`, the page opens that form too. A `rerun` is compared with it. */
export function longLogMeasures(
  log: string,
  site: Site,
  { gzip, rerun }: { gzip?: string; rerun?: string },
): Measure[] {
  const runs = new Map<string, LongLogRun>();
  const open = async (file: string) => {
    runs.set(file, await site.longLogRun(file));
    return runs.get(file)?.milliseconds ?? NaN;
  };
  const looking = (file: string, form: string): Measure[] => {
    const of = (name: keyof LongLogRun) => () => runs.get(file)?.[name] ?? NaN;
    const first: Measure = { name: `First artifact${form}`, unit: "ms", take: of("firstArtifact") };
    return [
      {
        name: `Read before the first screen${form}`,
        unit: "%",
        take: of("percentRead"),
        limit: 10,
      },
      first,
      {
        ...first,
        name: `Last artifact${form}`,
        take: of("lastArtifact"),
        baseline: first,
        limit: 3,
      },
    ];
  };
  const { rows, summary } = opening(log, () => open(log));
  rows.push(...looking(log, ""));
  if (rerun)
    rows.push({ ...timeOf("`diff`", tlview, "diff", log, rerun), baseline: summary, limit: 10 });
  if (!gzip) return [...rows, ...smoothnessMeasures("Every view", () => site.tourSmoothness(log))];
  const packed: Measure = {
    name: "Page, to the overview, gzip",
    unit: "ms",
    take: () => open(gzip),
  };
  return [...rows, packed, ...looking(gzip, ", gzip")];
}

const COMMANDS =
  "summary breaks recompiles guards failures time cache ranks shapes export pieces source " +
  "environment compiles provenance ls records privacy";

/** `large` is ten times `small`. */
export function growthMeasures(small: string, large: string, scratch: string): Measure[] {
  const out = join(scratch, "out");
  const commands = [
    ...COMMANDS.split(" ").map((name) => (log: string) => [name, log]),
    (log: string) => ["grep", "-c", SEARCHED, log],
    (log: string) => ["diff", log, log],
    (log: string) => ["check", log, "--write-baseline", out],
    (log: string) => ["digest", log, "-o", out],
    (log: string) => ["redact", log, "-o", out],
    (log: string) => ["html", log, "-o", out],
    (log: string) => ["extract", log, "-p", "--no-browser", "-o", out],
  ];
  return commands.flatMap((wordsFor): Measure[] => {
    const once = (log: string) => {
      rmSync(out, { recursive: true, force: true });
      const words = wordsFor(log);
      const { milliseconds, userMilliseconds } = run(tlview, ...words);
      // The kernel's time for gigabytes of written files depends on the disk.
      return words[0] === "extract" ? userMilliseconds : milliseconds;
    };
    // One run of a quick command varies by more than the tenth that the limit allows.
    const timed = (log: string) => () => {
      const first = once(log);
      return first > QUICK_MS ? first : medianOf([first, once(log), once(log)]);
    };
    const name = `\`${wordsFor("")[0]}\``;
    const baseline: Measure = { name: "a tenth", unit: "ms", take: timed(small), isHidden: true };
    return [baseline, { name, unit: "ms", take: timed(large), baseline, limit: 11 }];
  });
}
