// Real logs from tests/fixtures, and ways to add to them what a test needs.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

export const BREAK_REASON = "0_0_0/dynamo_graph_break_reason_0.txt";

export function fixtureDirectory(scenario: string): string {
  return join(import.meta.dirname, "../fixtures/trace", scenario);
}

export function fixtureFiles(scenario: string): string[] {
  const directory = fixtureDirectory(scenario);
  const names = readdirSync(directory).filter((name) => name.endsWith(".log.gz"));
  return names.map((name) => join(directory, name));
}

export const GRAPH_BREAKS = fixtureFiles("2.14/graph_breaks");
export const packedLog = Buffer.concat(GRAPH_BREAKS.map((path) => readFileSync(path)));
export const plainLog = gunzipSync(packedLog).toString();

/** A record of the log's first compile, as the same process would have written it. */
export function record(fields: object): string {
  const prefix = plainLog.slice(0, plainLog.indexOf("] {") + 2);
  return `${prefix}${JSON.stringify({ ...fields, frame_id: 0, frame_compile_id: 0, attempt: 0 })}\n`;
}

/** Its name in the page is `0_0_0/<name>_0.txt`, or `.json`. */
export function artifactRecord(name: string, payload: string, encoding = "string"): string {
  const has_payload = createHash("md5").update(payload).digest("hex");
  const head = record({ artifact: { name, encoding }, has_payload });
  return `${head}\t${payload.replaceAll("\n", "\n\t")}\n`;
}
