import { expect, test } from "vitest";
import { Core } from "./core.ts";
import { madeUpCompile } from "./rehearsal.ts";

test("the made-up records take the same path through the core as real ones", async () => {
  const log = new TextEncoder().encode(madeUpCompile());
  const core = await Core.create();
  core.beginFile("rehearsal", (offset, length) => log.subarray(offset, offset + length));
  core.feed(log);
  core.endFile();
  core.finish();
  expect(core.query({ query: "summary" })).toMatchObject({ compile_ids: ["0/0"], problems: [] });
});
