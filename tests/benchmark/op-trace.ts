// Scales a real op trace up, as a larger program would: more lines, more shapes and more calls.

import { createWriteStream, readFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { gunzipSync } from "node:zlib";

const SEED = join(import.meta.dirname, "../fixtures/op_trace/1/transformer.jsonl.gz");
/** Copies of the program, each on lines of its own and with shapes of its own. */
const COPIES = 100;
const LINES_APART = 100;
const CALLS_A_LINE = 1000;

interface Entry {
  frame?: number;
  file?: string;
  line?: number;
  stack?: number;
  frames?: number[];
  site?: number;
  python?: number | null;
  cpp?: number | boolean | null;
  shapes?: number[][];
  calls?: number[];
}

export async function writeOpTrace(path: string, calls: number): Promise<void> {
  await pipeline(linesOf(calls), createWriteStream(path));
}

function* linesOf(total: number): Generator<string> {
  const [header = "", ...rest] = gunzipSync(readFileSync(SEED)).toString().trimEnd().split("\n");
  const entries = rest.map((line) => JSON.parse(line) as Entry);
  const frames = entries.filter(({ frame }) => frame !== undefined);
  const stacks = entries.filter(({ stack }) => stack !== undefined);
  const sites = entries.filter(({ site }) => site !== undefined);
  const calls = entries.flatMap((entry) => entry.calls ?? []);
  const lineOf = (entry: object) => `${JSON.stringify(entry)}\n`;

  // As in a recording, PyTorch's own frames, and the stacks made of them alone, are written once.
  const ownFrames = frames.filter(({ file }) => file?.includes("/project/"));
  const ownStacks = stacks.filter((stack) =>
    ownFrames.some(({ frame = 0 }) => stack.frames?.includes(frame)),
  );
  yield `${header}\n`;
  yield* [...frames, ...stacks, ...sites].map(lineOf);
  for (let copy = 1; copy < COPIES; copy++) {
    const frameId = renumbering(
      ownFrames.map(({ frame }) => frame),
      frames.length,
      copy,
    );
    const stackId = renumbering(
      ownStacks.map(({ stack }) => stack),
      stacks.length,
      copy,
    );
    for (const each of ownFrames)
      yield lineOf({
        ...each,
        frame: frameId(each.frame),
        line: (each.line ?? 0) + copy * LINES_APART,
      });
    for (const each of ownStacks)
      yield lineOf({ stack: stackId(each.stack), frames: each.frames?.map(frameId) });
    for (const [index, each] of sites.entries()) {
      const shapes = each.shapes?.map((shape) => shape.map((size) => size + copy));
      const site = copy * sites.length + index;
      yield lineOf({ ...each, site, python: stackId(each.python), cpp: stackId(each.cpp), shapes });
    }
  }

  const siteOf = (call: number) =>
    (calls[call % calls.length] ?? 0) + (Math.floor(call / calls.length) % COPIES) * sites.length;
  for (let first = 0; first < total; first += CALLS_A_LINE) {
    const length = Math.min(CALLS_A_LINE, total - first);
    yield lineOf({ calls: Array.from({ length }, (_, index) => siteOf(first + index)) });
  }
  yield lineOf({ end: total });
}

/** Numbers the copies of `ids` after the seed's `count` and earlier copies. Other ids stay. */
function renumbering(ids: unknown[], count: number, copy: number) {
  const first = count + (copy - 1) * ids.length;
  return (id: unknown) => (ids.includes(id) ? first + ids.indexOf(id) : id);
}
