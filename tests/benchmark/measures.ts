// The rows of the report: what is measured, and what it is held to.

import { statSync } from "node:fs";
import { join } from "node:path";
import { run } from "./command.ts";
import type { LogViewRun } from "./log-view.ts";
import { writeDigests, writeRankLogs } from "./many-ranks.ts";
import type { Site } from "./site.ts";
import type { Smoothness } from "./smoothness.ts";

export interface Measure {
  name: string;
  unit: "ms" | "MB" | "KB" | "MB/s" | "%";
  take: () => number | Promise<number>;
  /** Shows this measure as a multiple of another. */
  baseline?: Measure;
  /** The most that is allowed: a multiple of `baseline` if there is one, else in `unit`. */
  limit?: number;
  /** The least that is allowed, in the same terms. */
  floor?: number;
  /** Shows the values of this one, which is taken only once, against another baseline. */
  sameAs?: Measure;
  /** It is only a baseline, and gets no row. */
  isHidden?: boolean;
  /** It is in the chart, as tlview's or as another program's. */
  bar?: "own" | "other";
}

export const tlview = join(import.meta.dirname, "../../build/native/tlview");

export function timeOf(name: string, ...command: string[]): Measure {
  return { name, unit: "ms", take: () => run(...command).milliseconds };
}

/** Rates, since the two logs differ in size. */
export function consoleMeasures(text: string, trace: string): Measure[] {
  const rateOf = (name: string, log: string, command = "summary"): Measure => ({
    name,
    unit: "MB/s",
    take: () => statSync(log).size / 1e3 / run(tlview, command, log).milliseconds,
  });
  // With one process there is nothing to compare, so `ranks` is the index and little else.
  const indexing = rateOf("Indexing, TORCH_TRACE", trace, "ranks");
  const baseline = rateOf("`tlview summary`, TORCH_TRACE", trace);
  return [
    indexing,
    { ...rateOf("Indexing, console log", text, "ranks"), baseline: indexing, floor: 1 / 3 },
    baseline,
    { ...rateOf("`tlview summary`, console log", text), baseline, floor: 1 / 3 },
    {
      name: "`tlview summary`, console log, peak resident memory",
      unit: "MB",
      take: () => run(tlview, "summary", text).peakBytes / 1e6,
    },
  ];
}

export function flameChartMeasures(log: string, site: Site): Measure[] {
  return smoothnessMeasures("Flame chart", () => site.flameChartSmoothness(log));
}

export function logViewMeasures(log: string, site: Site): Measure[] {
  let latest: LogViewRun;
  return [
    ...smoothnessMeasures("Log view", async () => (latest = await site.logViewRun(log))),
    { name: "Log view, first rows", unit: "ms", take: () => latest.firstRowsMilliseconds },
    { name: "Log view, every line counted", unit: "ms", take: () => latest.scanMilliseconds },
  ];
}

export function commMeasures(dump: string, site: Site): Measure[] {
  const native = timeOf("`tlview comm`", tlview, "comm", dump);
  return [
    native,
    {
      name: "`tlview comm`, peak resident memory",
      unit: "MB",
      take: () => run(tlview, "comm", dump).peakBytes / 1e6,
    },
    {
      name: "Page, from file to overview",
      unit: "ms",
      take: () => site.millisecondsToOverview(dump),
      baseline: native,
    },
    ...smoothnessMeasures("Module tree", () => site.modulesSmoothness(dump, "tree")),
    ...smoothnessMeasures("Operations", () => site.modulesSmoothness(dump, "operations")),
  ];
}

export function ranksMeasures(log: string, site: Site, scratch: string): Measure[] {
  // Eight times the ranks, with a quarter more allowed for the processor's caches.
  const linear = { limit: 10 };
  const underOneGigabyte = { unit: "MB", limit: 1000 } as const;
  const few = writeDigests(tlview, log, join(scratch, "few"), 128);
  const many = writeDigests(tlview, log, join(scratch, "many"), 1024);
  const logs = writeRankLogs(log, join(scratch, "logs"), 64, 8e6);

  const nativeFew = timeOf("`tlview ranks`, digests of 128 ranks", tlview, "ranks", ...few);
  const summaryOfMany = timeOf("`tlview summary`, 1,024 ranks", tlview, "summary", ...many);
  const pageFew: Measure = {
    name: "Page, from digests of 128 ranks to their matrix",
    unit: "ms",
    take: async () => (await site.ranksRun(few)).milliseconds,
  };
  const countLines = timeOf("`wc -l`, logs of 64 ranks", "wc", "-l", ...logs);
  const serial: Measure = {
    ...timeOf(
      "`tlview summary`, one thread",
      "env",
      "TLVIEW_THREADS=1",
      tlview,
      "summary",
      ...logs,
    ),
    baseline: countLines,
    limit: 4,
  };
  const oneWorker: Measure = {
    name: "Page, from those logs to their matrix, one worker",
    unit: "ms",
    take: async () => (await site.ranksRun(logs, 1)).milliseconds,
  };
  return [
    nativeFew,
    {
      ...timeOf("The same, 1,024 ranks", tlview, "ranks", ...many),
      baseline: nativeFew,
      ...linear,
    },
    {
      name: "`tlview ranks`, 1,024 ranks, peak resident memory",
      take: () => run(tlview, "ranks", ...many).peakBytes / 1e6,
      ...underOneGigabyte,
    },
    summaryOfMany,
    {
      ...timeOf("`tlview recompiles`, 1,024 ranks", tlview, "recompiles", ...many),
      baseline: summaryOfMany,
      limit: 10,
    },
    pageFew,
    {
      name: "Page, the same for 1,024 ranks",
      unit: "ms",
      take: async () => (await site.ranksRun(many)).milliseconds,
      baseline: pageFew,
      ...linear,
    },
    {
      name: "Page, 1,024 ranks, peak resident memory",
      take: async () => (await site.ranksRun(many)).peakBytes / 1e6,
      ...underOneGigabyte,
    },
    countLines,
    serial,
    { ...timeOf("The same, a thread for each core", tlview, "summary", ...logs), baseline: serial },
    oneWorker,
    {
      name: "Page, the same with a worker for each core",
      unit: "ms",
      take: async () => (await site.ranksRun(logs)).milliseconds,
      baseline: oneWorker,
    },
  ];
}

export function opsMeasures(trace: string, site: Site): Measure[] {
  const native = timeOf("`tlview ops`", tlview, "ops", trace);
  return [
    native,
    {
      name: "`tlview ops`, peak resident memory",
      unit: "MB",
      take: () => run(tlview, "ops", trace).peakBytes / 1e6,
    },
    {
      name: "Page, from file to overview",
      unit: "ms",
      take: () => site.millisecondsToOverview(trace),
      baseline: native,
    },
    ...smoothnessMeasures("Operators", () => site.opsSmoothness(trace, "ops")),
    ...smoothnessMeasures("Flame graph", () => site.opsSmoothness(trace, "flame")),
  ];
}

/** A round takes its measures in order, so the later ones read the run that the first made. */
export function smoothnessMeasures(view: string, take: () => Promise<Smoothness>): Measure[] {
  let latest: Smoothness;
  return [
    {
      name: `${view}, 95th percentile frame`,
      unit: "ms",
      take: async () => (latest = await take()).frameMilliseconds,
      limit: 34,
    },
    {
      name: `${view}, longest main-thread task`,
      unit: "ms",
      take: () => latest.longestTaskMilliseconds,
      limit: 50,
    },
    {
      name: `${view}, longest task by CPU time`,
      unit: "ms",
      take: () => latest.longestTaskCpuMilliseconds,
    },
  ];
}
