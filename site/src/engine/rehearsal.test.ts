import { expect, test } from "vitest";
import { Core } from "./core.ts";
import { madeUpCompile, madeUpConsole } from "./rehearsal.ts";

test.each([
  [madeUpCompile, 1],
  [madeUpConsole, 2000],
])("made-up text takes the same path through the core as a real log", async (make, compiles) => {
  const log = new TextEncoder().encode(make());
  const core = await Core.create();
  core.beginFile("rehearsal", (offset, length) => log.subarray(offset, offset + length));
  core.feed(log);
  core.endFile();
  core.finish();
  expect(core.query({ query: "summary" })).toMatchObject({ counts: { compiles }, problems: [] });
});
