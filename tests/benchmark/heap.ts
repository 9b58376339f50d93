// Runs the WebAssembly core in Node, where the size of its heap can be seen.

import { open } from "node:fs/promises";
import { readSync } from "node:fs";
import { Core } from "../../site/src/engine/core.ts";

/** After the overview of a log. The heap never shrinks, so this is its peak. */
export async function peakHeapBytes(log: string): Promise<number> {
  await using file = await open(log);
  const core = await Core.create();
  core.beginFile(log, (offset, length) => {
    const bytes = new Uint8Array(length);
    return bytes.subarray(0, readSync(file.fd, bytes, 0, length, offset));
  });
  const chunk = new Uint8Array(512 << 10);
  for (let size; (size = readSync(file.fd, chunk)) > 0;) core.feed(chunk.subarray(0, size));
  core.endFile();
  core.finish();
  core.query({ query: "summary" });
  return core.heapBytes;
}
