// The logs that the benchmark reads, each both plain and gzipped.

import { createReadStream, createWriteStream, existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";

const LARGE = { highWaterMark: 4 << 20 };

export interface Input {
  plain: string;
  gzip: string;
}

export function corpusFolder(name: string, corpus = "corpus"): string {
  const folder = join(process.env.TLVIEW_SHARED ?? "", corpus, name);
  if (!existsSync(folder)) throw new Error(`${folder} is missing: give a log as an argument`);
  return folder;
}

export function defaultLogs(): string[] {
  const folder = corpusFolder("trace/2.14/large");
  return readdirSync(folder)
    .filter((name) => name.endsWith(".log.gz"))
    .map((name) => join(folder, name));
}

/** Writes whichever form `log` is not into `scratch`. */
export async function prepareInput(log: string, scratch: string, level = 6): Promise<Input> {
  if (log.endsWith(".gz")) {
    const plain = join(scratch, basename(log, ".gz"));
    await pipeline(createReadStream(log), createGunzip(), createWriteStream(plain));
    return { plain, gzip: log };
  }
  const gzip = join(scratch, `${basename(log)}.gz`);
  await pipeline(
    createReadStream(log, LARGE),
    createGzip({ level, chunkSize: LARGE.highWaterMark }),
    createWriteStream(gzip),
  );
  return { plain: log, gzip };
}
