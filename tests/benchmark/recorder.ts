// Reports what recorder.py measures. It takes its own rounds, so that PyTorch is imported once.

import { execFileSync } from "node:child_process";
import { join } from "node:path";

type Way = "all" | "size" | "mm" | "minimal" | "off";
type Costs = Record<Way, { calls: number; ms: number; us_per_call: number | null }>;

export function reportRecorder(): Promise<void> {
  const python = process.env.TLVIEW_TORCH_PYTHON;
  if (!python) {
    console.log("\nThe op recorder is not measured: TLVIEW_TORCH_PYTHON is not set.");
    return Promise.resolve();
  }
  const json = execFileSync(python, [join(import.meta.dirname, "recorder.py")], {
    encoding: "utf8",
    env: { ...process.env, PYTHONPATH: join(import.meta.dirname, "../../python") },
  });
  const costs = JSON.parse(json) as Costs;
  console.log("\nThe op recorder:\n\n| Recording | Calls | ms | µs a call |\n|---|---|---|---|");
  for (const way of ["off", "all", "size", "mm", "minimal"] as const) {
    const { calls, ms, us_per_call } = costs[way];
    console.log(`| ${way} | ${calls} | ${ms} | ${us_per_call ?? ""} |`);
  }
  if (costs.all.ms > costs.minimal.ms) process.exitCode = 1;
  return Promise.resolve();
}
