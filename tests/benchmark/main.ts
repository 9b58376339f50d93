// The benchmark behind `./dev bench [LOG...]`. Exits with 1 if a target is missed.

import { mkdtempSync, rmSync, statSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { defaultLogs, prepareInput } from "./input.ts";
import { flameChartMeasures, type Measure, measuresOf } from "./measures.ts";
import { ROUNDS, takeResults } from "./results.ts";
import { Site } from "./site.ts";
import { markdownTable } from "./table.ts";
import { writeTimingLog } from "./timing-log.ts";

const given = process.argv.slice(2);
const logs = given.length > 0 ? given : defaultLogs();
await using site = await Site.start();
const processor = `${cpus()[0]?.model ?? "Unknown processor"}, ${availableParallelism()} cores`;
console.log(`${processor}, Chromium ${site.browserVersion}. Medians of ${ROUNDS} runs.`);

for (const log of logs) {
  await report(async (scratch) => {
    const input = await prepareInput(log, scratch);
    const megabytes = (statSync(input.plain).size / 1e6).toFixed(1);
    return [`${basename(input.plain)}, ${megabytes} MB`, measuresOf(input, site, scratch)];
  });
}

if (given.length === 0) {
  await report(async (scratch) => {
    const log = join(scratch, "timing.log");
    await writeTimingLog(log, 1_000_000);
    return ["A generated log of a million timing events", flameChartMeasures(log, site)];
  });
}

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
