// The benchmark behind `./dev bench [--only SECTION,...] [LOG...]`.
// Exits with 1 if a target is missed.

import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { gunzipSync } from "node:zlib";
import { barChart } from "./chart.ts";
import { writeCommDump } from "./comm-dump.ts";
import { writeConsoleLog } from "./console-log.ts";
import { denseMeasures } from "./dense-measures.ts";
import { corpusFolder, defaultLogs, prepareInput } from "./input.ts";
import {
  commMeasures,
  consoleMeasures,
  flameChartMeasures,
  logViewMeasures,
  type Measure,
  opsMeasures,
  ranksMeasures,
} from "./measures.ts";
import { writeOpTrace } from "./op-trace.ts";
import { profileMeasures, writeRepeatedProfile } from "./profile.ts";
import { reportRecorder } from "./recorder.ts";
import { takeResults } from "./results.ts";
import { asRerun, recordsOf, writeScaledLog } from "./scaled-log.ts";
import { Site } from "./site.ts";
import { markdownTable } from "./table.ts";
import { writeTimingLog } from "./timing-log.ts";
import {
  growthMeasures,
  longLogMeasures,
  openingMeasures,
  traceMeasures,
} from "./trace-measures.ts";

const ROUNDS = 5;
const CHART = join(import.meta.dirname, "../../build/speed.svg");
const GPU_LOG = "inductor_provenance_jit_log.txt.gz";
const GPU_PROFILE = "mi300x_flux_graphs.json.gz";

const SECTIONS: Record<string, (site: Site) => Promise<unknown>> = {
  async trace(site) {
    for (const log of given.length > 0 ? given : defaultLogs()) {
      const results = await report(async (scratch) => {
        const input = await prepareInput(log, scratch);
        return [
          `${basename(input.plain)}, ${sizeOf(input.plain)}`,
          traceMeasures(input, site, scratch),
        ];
      });
      writeFileSync(CHART, barChart(results));
    }
  },
  dense: (site) => report(async (scratch) => ["Dense logs", await denseMeasures(site, scratch)]),
  gigabyte: (site) =>
    report(async (scratch) => {
      const log = await scale(mainLog(), 1.25e9, scratch);
      const rerun = join(scratch, "rerun.log");
      await writeScaledLog(rerun, asRerun(recordsOf(readLog(mainLog()))), 1.25e9);
      return [`That log, scaled up to ${sizeOf(log)}`, longLogMeasures(log, site, { rerun })];
    }, 3),
  "ten-gigabytes": (site) =>
    report(async (scratch) => {
      const { plain, gzip } = await prepareInput(await scale(mainLog(), 10e9, scratch), scratch, 1);
      return [`That log, scaled up to ${sizeOf(plain)}`, longLogMeasures(plain, site, { gzip })];
    }, 1),
  growth: () =>
    report(async (scratch) => {
      const small = await scale(mainLog(), 1, scratch);
      const large = await scale(mainLog(), 9.5 * statSync(small).size, scratch);
      return [`${sizeOf(large)} against ${sizeOf(small)}`, growthMeasures(small, large, scratch)];
    }, 1),
  "small-records": (site) =>
    report(async (scratch) => {
      const log = await scale(mainLog(), 700e6, scratch, (record) => record.length < 1200);
      return [
        `That log's records of under 1,200 bytes, scaled up to ${sizeOf(log)}`,
        openingMeasures(log, site),
      ];
    }, 3),
  gpu: (site) =>
    report(async (scratch) => {
      const log = await scale(
        join(corpusFolder("tlparse", "corpus-public"), GPU_LOG),
        500e6,
        scratch,
      );
      return [
        `A GPU log from tlparse's tests, scaled up to ${sizeOf(log)}`,
        openingMeasures(log, site),
      ];
    }, 3),
  profile: () =>
    report(async (scratch) => {
      const { plain } = await prepareInput(
        join(corpusFolder("profiler", "corpus-public"), GPU_PROFILE),
        scratch,
      );
      const tenfold = join(scratch, "tenfold.json");
      await writeRepeatedProfile(tenfold, plain, 10);
      return [`A GPU's profile with stacks, ${sizeOf(plain)}`, profileMeasures(plain, tenfold)];
    }),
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
      const trace = await prepareInput(mainLog(), scratch);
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
      const { plain } = await prepareInput(mainLog(), scratch);
      return [`${basename(plain)}, as every rank of a job`, ranksMeasures(plain, site, scratch)];
    }, 3),
  comm: (site) =>
    report(async (scratch) => {
      const dump = join(scratch, "comm_mode_log.json");
      await writeCommDump(dump, 100e6);
      return [`A real CommDebugMode dump, scaled up to ${sizeOf(dump)}`, commMeasures(dump, site)];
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
console.log(`${processor}, Chromium ${site.browserVersion}.`);
for (const section of sections) await section(site);

function mainLog(): string {
  return given[0] ?? defaultLogs()[0] ?? "";
}

function sizeOf(file: string): string {
  return `${Math.round(statSync(file).size / 1e6).toLocaleString("en-US")} MB`;
}

function readLog(log: string): Buffer {
  return log.endsWith(".gz") ? gunzipSync(readFileSync(log)) : readFileSync(log);
}

async function scale(
  log: string,
  bytes: number,
  scratch: string,
  keeps?: (record: string) => boolean,
) {
  const path = join(scratch, `${bytes}.log`);
  const records = recordsOf(readLog(log));
  await writeScaledLog(path, keeps ? records.filter(keeps) : records, bytes);
  return path;
}

/** Prints one table. `prepare` has a folder that lasts until the measures are taken. */
async function report(
  prepare: (scratch: string) => Promise<[title: string, Measure[]]>,
  rounds = ROUNDS,
) {
  const scratch = mkdtempSync(join(tmpdir(), "tlview-benchmark-"));
  try {
    const [title, measures] = await prepare(scratch);
    const results = await takeResults(measures, rounds);
    console.log(
      `\n${title} (${rounds === 1 ? "one run" : `${rounds} runs`}):\n\n${markdownTable(results)}`,
    );
    if (results.some(({ met }) => met === false)) process.exitCode = 1;
    return results;
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
