// Writes a log of nothing but timing events, far more of them than any real log at hand has.

import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";

const PREFIX = "V0101 00:00:00.000000 1 torch/_dynamo/utils.py:1] ";
const COMPILES = 500;
const EPOCH_MICROSECONDS = 1.7e15;
/** The steps that can occur at each depth. They are PyTorch's, so that they fall into phases. */
const STEPS = [
  ["dynamo"],
  ["entire_frame_compile"],
  ["bytecode_tracing", "backend_compile", "build_guards"],
  ["create_aot_dispatcher_function", "inductor_compile"],
  ["aot_collect_metadata", "_recursive_post_grad_passes", "GraphLowering.run"],
  ["Scheduler.fused_nodes", "Scheduler.codegen", "code_gen"],
  ["PyCodeCache.load_by_key_path", "async_compile.wait"],
  ["compile_file"],
];

/** Each span is two events. The same count always gives the same log. */
export async function writeTimingLog(path: string, events: number): Promise<void> {
  await pipeline(compiles(events / 2 / COMPILES), createWriteStream(path));
}

function* compiles(spansEach: number): Iterable<string> {
  let seed = 1;
  const random = (below: number) => (seed = (seed * 48271) % 2147483647) % below;
  let clock = EPOCH_MICROSECONDS;

  /** A span with `count - 1` others inside it, shared unevenly among its children. */
  function span(frame: number, depth: number, count: number): string {
    const names = STEPS[depth] ?? [];
    const name = names[random(names.length)] ?? "";
    let text = record(frame, name, "B", (clock += random(20)));
    for (let left = count - 1; left > 0;) {
      const share = depth === STEPS.length - 2 ? 1 : 1 + random(left);
      text += span(frame, depth + 1, share);
      left -= share;
    }
    return text + record(frame, name, "E", (clock += 2 ** random(14)));
  }

  for (let frame = 0; frame < COMPILES; frame++) yield span(frame, 0, spansEach);
}

function record(frame: number, name: string, ph: "B" | "E", ts: number): string {
  const event = {
    name,
    ts,
    args: { compile_id: `${frame}/0` },
    ph,
    cat: "dynamo_timed",
    tid: 0,
    pid: 0,
  };
  const payload = JSON.stringify(event, null, 1).replace(/^ +/gm, "");
  const has_payload = createHash("md5").update(payload).digest("hex");
  const head = `{"chromium_event": {}, "frame_id": ${frame}, "frame_compile_id": 0, "attempt": 0, "has_payload": "${has_payload}"}`;
  return `${PREFIX}${head}\n\t${payload.replaceAll("\n", "\n\t")}\n`;
}
