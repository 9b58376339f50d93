// The rows of the report: what is measured, and what it is held to.

import { join } from "node:path";
import { run } from "./command.ts";
import type { Smoothness } from "./flame-chart.ts";
import type { Input } from "./input.ts";
import type { Site } from "./site.ts";

export interface Measure {
  name: string;
  unit: "ms" | "MB" | "KB";
  take: () => number | Promise<number>;
  /** Shows this measure as a multiple of another. */
  baseline?: Measure;
  /** The most that is allowed: a multiple of `baseline` if there is one, else in `unit`. */
  limit?: number;
}

const tlview = join(import.meta.dirname, "../../build/native/tlview");

function timeOf(name: string, ...command: string[]): Measure {
  return { name, unit: "ms", take: () => run(...command).milliseconds };
}

export function measuresOf({ plain, gzip }: Input, site: Site, scratch: string): Measure[] {
  const countLines = timeOf("`wc -l`", "wc", "-l", plain);
  const gunzip = timeOf("`gzip -dc`", "gzip", "-dc", gzip);
  const summary: Measure = {
    ...timeOf("`tlview summary`", tlview, "summary", plain),
    baseline: countLines,
    limit: 10,
  };
  return [
    countLines,
    gunzip,
    summary,
    { ...timeOf("`tlview summary`, gzip", tlview, "summary", gzip), baseline: gunzip },
    {
      name: "`tlview summary`, peak resident memory",
      unit: "MB",
      take: () => run(tlview, "summary", plain).peakBytes / 1e6,
      limit: 64,
    },
    {
      name: "Page, from file to overview",
      unit: "ms",
      take: () => site.millisecondsToOverview(plain),
      baseline: summary,
      limit: 4,
    },
    {
      name: "Page, the same after a pause of 3 s",
      unit: "ms",
      take: () => site.millisecondsToOverview(plain, 3000),
      baseline: summary,
      limit: 4,
    },
    {
      name: "Chromium, only reading the file",
      unit: "ms",
      take: () => site.millisecondsToRead(plain),
      baseline: summary,
    },
    {
      name: "Page, first visit, gzipped",
      unit: "KB",
      take: async () => (await site.firstVisitBytes()) / 1e3,
    },
    ...tlparseMeasures(plain, scratch).map((measure) => ({ ...measure, baseline: summary })),
  ];
}

/** A round takes its measures in order, so the later ones read the run that the first made. */
export function flameChartMeasures(log: string, site: Site): Measure[] {
  let latest: Smoothness;
  return [
    {
      name: "Flame chart, 95th percentile frame",
      unit: "ms",
      take: async () => (latest = await site.flameChartSmoothness(log)).frameMilliseconds,
      limit: 34,
    },
    {
      name: "Flame chart, longest main-thread task",
      unit: "ms",
      take: () => latest.longestTaskMilliseconds,
      limit: 50,
    },
    {
      name: "Flame chart, longest task by CPU time",
      unit: "ms",
      take: () => latest.longestTaskCpuMilliseconds,
    },
  ];
}

function tlparseMeasures(log: string, scratch: string): Measure[] {
  const tlparse = process.env.TLPARSE;
  if (!tlparse) return [];
  const command = [tlparse, log, "--no-browser", "--overwrite", "-o", join(scratch, "tlparse")];
  return [timeOf("`tlparse`", ...command), timeOf("`tlparse -p`", ...command, "-p")];
}
