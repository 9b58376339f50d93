// Scales real console logs up, as one process that goes on compiling further functions.

import { createWriteStream, readFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { gunzipSync } from "node:zlib";
import { corpusFolder } from "./input.ts";

/** One round. A log gets large through `+dynamo`, so that is most of it. */
const ROUND = [
  ...Array<string>(8).fill("dynamo_verbose"),
  "graphs_and_code",
  "breaks",
  "guards_and_shapes",
  "mixed",
];
const PID = /(?<=[VIWE]\d{4} [\d:.]{15} )\d+/g;
/** The frame's number, in a prefix's compile id or in a guard failure's. */
const FRAME = /(?<=\] \[|\] +- )(\d+)(?=\/\d)/;

interface Size {
  bytes?: number;
  lines?: number;
}

/** Stops with the first log that reaches the size. The same size always gives the same text. */
export async function writeConsoleLog(path: string, size: Size): Promise<void> {
  await pipeline(copies(size), createWriteStream(path));
}

/** Three ranks that each compile thousands of small functions. */
export async function writeTorchrunLog(path: string, times: number): Promise<void> {
  const template = templateOf("torchrun", { keepsProcesses: true });
  const text = copies({ lines: times * template.lineCount }, [template]);
  await pipeline(text, createWriteStream(path));
}

function* copies(
  { bytes = Infinity, lines = Infinity }: Size,
  templates = ROUND.map((name) => templateOf(name)),
): Iterable<string> {
  for (let firstFrame = 0; ;) {
    for (const { pieces, frames, lineCount } of templates) {
      const text = pieces
        .map((piece, at) => (at % 2 ? firstFrame + Number(piece) : piece))
        .join("");
      yield text;
      firstFrame += frames;
      bytes -= Buffer.byteLength(text);
      lines -= lineCount;
      if (bytes <= 0 || lines <= 0) return;
    }
  }
}

/** Every second piece is a frame's number. */
function templateOf(name: string, { keepsProcesses } = { keepsProcesses: false }) {
  const packed = readFileSync(join(corpusFolder("torch_logs/2.14"), `${name}.stderr.gz`));
  const text = gunzipSync(packed)
    .toString()
    .replace(PID, keepsProcesses ? "$&" : "25014");
  const pieces = text.split(FRAME);
  const frames = Math.max(...pieces.filter((_, at) => at % 2).map(Number)) + 1;
  return { pieces, frames, lineCount: text.split("\n").length - 1 };
}
