// Logs that are dense in records or findings, where the 128 MB one is mostly payload.

import { createHash } from "node:crypto";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { corpusFolder } from "./input.ts";
import { recordsOf, writeScaledLog } from "./scaled-log.ts";

export function corpusTrace(name: string): Buffer {
  const folder = corpusFolder(`trace/2.14/${name}`);
  const file = readdirSync(folder).find((each) => each.endsWith(".log.gz")) ?? "";
  return gunzipSync(readFileSync(join(folder, file)));
}

/** One process with graph breaks and one with recompiles, each half of the file. */
export async function writeManyCompiles(path: string, bytes: number): Promise<void> {
  await writeScaledLog(path, recordsOf(corpusTrace("graph_breaks")), bytes / 2);
  await writeScaledLog(`${path}.part`, recordsOf(corpusTrace("recompiles")), bytes / 2);
  appendFileSync(path, readFileSync(`${path}.part`));
}

function record(fields: object, frame: number, number: number, payload?: string): string {
  const checksum = payload && createHash("md5").update(payload).digest("hex");
  const id = { frame_id: frame, frame_compile_id: number, attempt: 0, has_payload: checksum };
  const json = JSON.stringify({ ...fields, ...id }).replace(/":|,(?=")/g, "$& ");
  const lines = payload ? `\t${payload.replaceAll("\n", "\n\t")}\n` : "";
  return `V0101 00:00:00.000000 1 torch/a.py:1] ${json}\n${lines}`;
}

const FILE_NAME = 'V0101 00:00:00.000000 1 torch/a.py:1] {"str": ["/home/user/model.py", 0]}\n';

/** A recompile if `number` is not 0. Each guarded value has a line of code. */
function compile(frame: number, number: number, values: number): string {
  const name = `step_${String(frame)}`;
  const guards = Array.from({ length: values }, (_, index) => {
    const source = `L['scale_${String(index)}']`;
    return (
      `| +- GuardManager: source=${source}, accessed_by=FrameLocalsGuardAccessor(key='scale')\n` +
      `| | +- EQUALS_MATCH: ${source} == '${String(number)}'  # return x * table[scale]  ` +
      `# model.py:${String(frame + 2)} in ${name}\n`
    );
  });
  const reasons = Array.from(
    { length: number },
    (_, earlier) => `${String(frame)}/${String(earlier)}: scale_0 == '${String(earlier)}'`,
  );
  const part = (fields: object, payload?: string) => record(fields, frame, number, payload);
  const artifact = { name: "recompile_reasons", encoding: "string" };
  const metrics = { co_name: name, graph_op_count: 1, guard_count: values, duration_us: 1000 };
  return (
    (number > 0 ? part({ artifact }, reasons.toReversed().join("\n")) : "") +
    part({ dynamo_start: { stack: [{ line: frame + 1, name, filename: 0 }] } }) +
    part(
      { dynamo_cpp_guards_str: {} },
      `\nTREE_GUARD_MANAGER:\n+- RootGuardManager\n${guards.join("")}`,
    ) +
    part({ compilation_metrics: metrics })
  );
}

export function writeManyGuards(path: string, guards: number): void {
  writeFileSync(path, FILE_NAME + compile(0, 0, guards));
}

/** Four for each function. */
export function writeManyRecompiles(path: string, recompiles: number): void {
  const compiles = Array.from({ length: (recompiles / 4) * 5 }, (_, index) =>
    compile(Math.floor(index / 5), index % 5, 4),
  );
  writeFileSync(path, FILE_NAME + compiles.join(""));
}

/** A run's folder, with a trace among the data that it trained on. Gives the paths of that. */
export function writeTraceAmongData(folder: string, files: number, bytes: number): string[] {
  mkdirSync(folder);
  writeFileSync(join(folder, "trace.log"), corpusTrace("graph_breaks"));
  const rows = Array.from({ length: bytes / 200 }, (_, id) =>
    JSON.stringify({
      id,
      text: `Sample ${String(id)}: `.padEnd(165, "lorem ipsum, "),
      label: id % 7,
    }),
  );
  return Array.from({ length: files }, (_, index) => {
    const path = join(folder, `shard_${String(index)}.jsonl`);
    writeFileSync(path, `${rows.join("\n")}\n`);
    return path;
  });
}
