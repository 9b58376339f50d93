// Makes a large job out of one real log.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { linkSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";

const RANKS_A_NODE = 8;
/** Lacks the last compile. */
export const ODD_RANK = 77;

interface Entry {
  processes?: { rank?: number; compiles: unknown[] }[];
}

function md5(text: string): string {
  return createHash("md5").update(text).digest("hex");
}

/** The digest of `log`, once for each rank and in a file for each node. Gives their paths. */
export function writeDigests(tlview: string, log: string, folder: string, ranks: number): string[] {
  mkdirSync(folder);
  const seed = `${folder}.digest`;
  execFileSync(tlview, ["digest", log, "-o", seed]);
  const [header, ...lines] = gunzipSync(readFileSync(seed)).toString().trimEnd().split("\n");
  const entries = lines.slice(0, -1).map((line) => JSON.parse(line) as Entry);

  const linesOf = (rank: number) =>
    entries.map((entry) => {
      const processes = entry.processes?.map((process) => ({
        ...process,
        rank,
        compiles: rank === ODD_RANK ? process.compiles.slice(0, -1) : process.compiles,
      }));
      const known = rank % RANKS_A_NODE === 0 ? {} : { strings: [], stacks: [] };
      return `${JSON.stringify({ ...entry, processes, ...known })}\n`;
    });
  return Array.from({ length: ranks / RANKS_A_NODE }, (_, node) => {
    const own = Array.from({ length: RANKS_A_NODE }, (_, local) => node * RANKS_A_NODE + local);
    const body = own.flatMap(linesOf).join("");
    const path = join(folder, `${node}.digest`);
    writeFileSync(path, gzipSync(`${header}\n${body}{"md5":"${md5(body)}"}\n`));
    return path;
  });
}

/** The start of a plain log, up to a record, under each rank's name. Gives their paths. */
export function writeRankLogs(log: string, folder: string, ranks: number, bytes: number): string[] {
  mkdirSync(folder);
  const whole = readFileSync(log);
  const seed = `${folder}.log`;
  writeFileSync(seed, whole.subarray(0, whole.lastIndexOf("\nV", bytes) + 1));
  return Array.from({ length: ranks }, (_, rank) => {
    const path = join(folder, `dedicated_log_torch_trace_rank_${rank}.log`);
    linkSync(seed, path);
    return path;
  });
}
