// The rows for logs that are dense in records or findings.

import { statSync } from "node:fs";
import { join } from "node:path";
import { run } from "./command.ts";
import { writeTorchrunLog } from "./console-log.ts";
import {
  writeManyCompiles,
  writeManyGuards,
  writeManyRecompiles,
  writeTraceAmongData,
} from "./dense-logs.ts";
import { type Measure, timeOf, tlview } from "./measures.ts";
import type { Site } from "./site.ts";

function memoryOf(name: string, log: string, command: string, ...options: string[]): Measure {
  const megabytes = statSync(log).size / 1e6;
  return {
    name: `${name}, ${megabytes.toFixed(0)} MB: peak memory`,
    unit: "MB",
    take: () => run(tlview, command, log, ...options).peakBytes / 1e6,
    limit: 32 + megabytes,
  };
}

export async function denseMeasures(site: Site, scratch: string): Promise<Measure[]> {
  const [compiles, torchrun, guards, recompiles, folder, digest] = [
    join(scratch, "compiles.log"),
    join(scratch, "torchrun.log"),
    join(scratch, "guards.log"),
    join(scratch, "recompiles.log"),
    join(scratch, "run"),
    join(scratch, "digest"),
  ] as const;
  await writeManyCompiles(compiles, 300e6);
  await writeTorchrunLog(torchrun, 1500);
  writeManyGuards(guards, 200_000);
  writeManyRecompiles(recompiles, 20_000);
  const data = writeTraceAmongData(folder, 20, 20e6);

  const countLines = timeOf("`wc -l`, 300 MB of small logs", "wc", "-l", compiles);
  const countData = timeOf("`wc -l`, twenty JSONL files of 20 MB", "wc", "-l", ...data);
  const native = timeOf("`summary`, torchrun's output 1,500 times", tlview, "summary", torchrun);
  return [
    countLines,
    { ...timeOf("`summary` of that", tlview, "summary", compiles), baseline: countLines, limit: 4 },
    countData,
    {
      ...timeOf("`summary` of a trace beside them", tlview, "summary", folder),
      baseline: countData,
      limit: 2,
    },
    native,
    {
      name: "Page, to the overview of that",
      unit: "ms",
      take: () => site.millisecondsToOverview(torchrun),
      baseline: native,
      limit: 3,
    },
    memoryOf("`guards --json`, 200,000 guards", guards, "guards", "--compile", "0/0", "--json"),
    memoryOf("`digest`, 20,000 recompiles", recompiles, "digest", "--force", "-o", digest),
  ];
}
