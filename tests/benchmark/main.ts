// The benchmark behind `./dev bench [--only SECTION,...] [LOG...]`.
// Exits with 1 if a target is missed.

import { mkdtempSync, rmSync, statSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { writeCommDump } from "./comm-dump.ts";
import { writeConsoleLog } from "./console-log.ts";
import { defaultLogs, prepareInput } from "./input.ts";
import {
  commMeasures,
  consoleMeasures,
  flameChartMeasures,
  logViewMeasures,
  type Measure,
  measuresOf,
  opsMeasures,
  ranksMeasures,
} from "./measures.ts";
import { writeOpTrace } from "./op-trace.ts";
import { reportRecorder } from "./recorder.ts";
import { ROUNDS, takeResults } from "./results.ts";
import { Site } from "./site.ts";
import { markdownTable } from "./table.ts";
import { writeTimingLog } from "./timing-log.ts";

const SECTIONS: Record<string, (site: Site) => Promise<void>> = {
  async trace(site) {
    for (const log of given.length > 0 ? given : defaultLogs()) {
      await report(async (scratch) => {
        const input = await prepareInput(log, scratch);
        const megabytes = (statSync(input.plain).size / 1e6).toFixed(1);
        return [`${basename(input.plain)}, ${megabytes} MB`, measuresOf(input, site, scratch)];
      });
    }
  },
  recorder: reportRecorder,
  "flame-chart": (site) =>
    report(async (scratch) => {
      const log = join(scratch, "timing.log");
      await writeTimingLog(log, 1_000_000);
      return ["A generated log of a million timing events", flameChartMeasures(log, site)];
    }),
  console: () =>
    report(async (scratch) => {
      const log = join(scratch, "console.log");
      await writeConsoleLog(log, { bytes: 500e6 });
      const trace = await prepareInput(given[0] ?? defaultLogs()[0] ?? "", scratch);
      return ["Real console logs, scaled up to 500 MB", consoleMeasures(log, trace.plain)];
    }),
  "log-view": (site) =>
    report(async (scratch) => {
      const log = join(scratch, "console.log");
      await writeConsoleLog(log, { lines: 10e6 });
      return ["Real console logs, scaled up to ten million lines", logViewMeasures(log, site)];
    }),
  ops: (site) =>
    report(async (scratch) => {
      const trace = join(scratch, "ops.jsonl");
      await writeOpTrace(trace, 1_000_000);
      return ["A real op trace, scaled up to a million calls", opsMeasures(trace, site)];
    }),
  ranks: (site) =>
    report(async (scratch) => {
      const { plain } = await prepareInput(given[0] ?? defaultLogs()[0] ?? "", scratch);
      return [`${basename(plain)}, as every rank of a job`, ranksMeasures(plain, site, scratch)];
    }),
  comm: (site) =>
    report(async (scratch) => {
      const dump = join(scratch, "comm_mode_log.json");
      await writeCommDump(dump, 100e6);
      const megabytes = (statSync(dump).size / 1e6).toFixed(0);
      return [`A real CommDebugMode dump, scaled up to ${megabytes} MB`, commMeasures(dump, site)];
    }),
};

const { values, positionals: given } = parseArgs({
  options: { only: { type: "string" } },
  allowPositionals: true,
});
const names = values.only?.split(",") ?? (given.length > 0 ? ["trace"] : Object.keys(SECTIONS));
const sections = names.map((name) => {
  const section = SECTIONS[name];
  if (!section) throw new Error(`--only takes any of ${Object.keys(SECTIONS).join()}, not ${name}`);
  return section;
});

await using site = await Site.start();
const processor = `${cpus()[0]?.model ?? "Unknown processor"}, ${availableParallelism()} cores`;
console.log(`${processor}, Chromium ${site.browserVersion}. Medians of ${ROUNDS} runs.`);
for (const section of sections) await section(site);

/** Prints one table. `prepare` has a folder that lasts until the measures are taken. */
async function report(prepare: (scratch: string) => Promise<[title: string, Measure[]]>) {
  const scratch = mkdtempSync(join(tmpdir(), "tlview-benchmark-"));
  try {
    const [title, measures] = await prepare(scratch);
    const results = await takeResults(measures);
    console.log(`\n${title}:\n\n${markdownTable(results)}`);
    if (results.some(({ met }) => met === false)) process.exitCode = 1;
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
