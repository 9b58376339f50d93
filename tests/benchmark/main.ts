// The benchmark behind `./dev bench [LOG...]`. Exits with 1 if a target is missed.

import { mkdtempSync, rmSync, statSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { defaultLogs, prepareInput } from "./input.ts";
import { measuresOf } from "./measures.ts";
import { ROUNDS, takeResults } from "./results.ts";
import { Site } from "./site.ts";
import { markdownTable } from "./table.ts";

const logs = process.argv.length > 2 ? process.argv.slice(2) : defaultLogs();
await using site = await Site.start();
const processor = `${cpus()[0]?.model ?? "Unknown processor"}, ${availableParallelism()} cores`;
console.log(`${processor}, Chromium ${site.browserVersion}. Medians of ${ROUNDS} runs.`);

for (const log of logs) {
  const scratch = mkdtempSync(join(tmpdir(), "tlview-benchmark-"));
  try {
    const input = await prepareInput(log, scratch);
    const results = await takeResults(measuresOf(input, site, scratch));
    const megabytes = (statSync(input.plain).size / 1e6).toFixed(1);
    console.log(`\n${basename(input.plain)}, ${megabytes} MB:\n\n${markdownTable(results)}`);
    if (results.some(({ met }) => met === false)) process.exitCode = 1;
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
