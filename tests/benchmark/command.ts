// Measures a command through hyperfine, because the cost of starting a process from Node would
// swell the quickest baselines and flatter every ratio to them.

import { execFileSync } from "node:child_process";

export interface Usage {
  milliseconds: number;
  userMilliseconds: number;
  peakBytes: number;
}

interface HyperfineReport {
  results: [{ times: [number]; user: number; memory_usage_byte: [number] }];
}

/** Runs a command once, discarding its output. Throws if it fails. */
export function run(...command: string[]): Usage {
  // grep stops at the first match when its output is /dev/null.
  const output = command[0] === "grep" ? "--output=pipe" : "--output=null";
  const options = ["--shell=none", "--runs=1", "--style=none", "--export-json=-", output];
  const json = execFileSync("hyperfine", [...options, command.map(quote).join(" ")], {
    encoding: "utf8",
    stdio: "pipe",
  });
  const [result] = (JSON.parse(json) as HyperfineReport).results;
  return {
    milliseconds: result.times[0] * 1000,
    userMilliseconds: result.user * 1000,
    peakBytes: result.memory_usage_byte[0],
  };
}

function quote(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}
