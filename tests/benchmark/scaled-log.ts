// Scales a real TORCH_TRACE log up, as one process that goes on to compile further functions.

import { createHash } from "node:crypto";
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";

const FRAME_IN_RECORD = /(?<="frame_id": )\d+/g;
const FRAME_IN_PAYLOAD = /(?<="compile_id": "|^\t)\d+(?=\/\d)/gm;
const MICROSECONDS = /(?<="ts": )[\d.]+/;
const ADDRESS = /(?<=, )\d{14,15}(?=\))/g;
const DAY_IN_MICROSECONDS = 86_400e6;

/** In Latin-1, so that any bytes come out as they went in. */
export function recordsOf(log: Buffer): string[] {
  return log.toString("latin1").split(/(?<=\n)(?!\t)/);
}

/** The same program run again, in which every object has another address. */
export function asRerun(records: string[]): string[] {
  return records.map((record) => {
    const end = record.indexOf("\n") + 1;
    const payload = record.slice(end).replace(ADDRESS, (address) => String(Number(address) + 4096));
    return end === record.length ? record : withChecksum(record.slice(0, end), payload);
  });
}

/** Stops with the first copy that reaches the size. Each has frames and a day of its own. */
export async function writeScaledLog(
  path: string,
  records: string[],
  bytes: number,
): Promise<void> {
  await pipeline(copies(records, bytes), createWriteStream(path));
}

function* copies(records: string[], bytes: number): Iterable<Buffer> {
  const frames = records.reduce((most, record) => Math.max(most, frameOf(record) + 1), 0);
  const repeated = records.filter((record) => !record.includes('] {"str": '));
  for (let copy = 0; bytes > 0; copy++) {
    const moved = copy === 0 ? records : repeated.map((record) => move(record, copy, frames));
    const text = Buffer.from(moved.join(""), "latin1");
    bytes -= text.length;
    yield text;
  }
}

function frameOf(record: string): number {
  return Number(record.slice(0, record.indexOf("\n")).match(FRAME_IN_RECORD)?.[0] ?? 0);
}

function move(record: string, copy: number, frames: number): string {
  const later = (frame: string) => String(Number(frame) + copy * frames);
  const end = record.indexOf("\n") + 1;
  const line = record.slice(0, end).replace(FRAME_IN_RECORD, later);
  if (!/"(chromium_event|recompile_reasons)"/.test(line)) return line + record.slice(end);
  const payload = record
    .slice(end)
    .replace(FRAME_IN_PAYLOAD, later)
    .replace(MICROSECONDS, (time) => String(Number(time) + copy * DAY_IN_MICROSECONDS));
  return withChecksum(line, payload);
}

function withChecksum(line: string, payload: string): string {
  const text = payload.slice(1, -1).replaceAll("\n\t", "\n");
  const checksum = createHash("md5").update(text, "latin1").digest("hex");
  return line.replace(/(?<="has_payload": ")\w+/, checksum) + payload;
}
