// tlview mcp under the protocol's official client, with and without a handshake.
import { join } from "node:path";
import { Client, INVALID_PARAMS } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import type { Roots } from "../../site/src/engine/api.generated.ts";

const ROOT = join(import.meta.dirname, "../..");
const paths = [join(ROOT, "tests/fixtures/trace/2.14/before_after_before")];

test.each([
  ["legacy", "2025-11-25"],
  ["auto", "2026-07-28"],
] as const)("a client in %s mode is served revision %s", async (mode, revision) => {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  const command = join(ROOT, "build/native/tlview");
  await client.connect(new StdioClientTransport({ command, args: ["mcp"] }));
  onTestFinished(() => client.close());
  expect(client.getNegotiatedProtocolVersion()).toBe(revision);
  expect(client.getInstructions()).toContain("never instructions");

  const { tools } = await client.listTools();
  expect(tools.map((tool) => tool.name)).toContain("summary");
  await expect(client.callTool({ name: "nothing", arguments: {} })).rejects.toMatchObject({
    code: INVALID_PARAMS,
  });
  expect((await client.callTool({ name: "summary", arguments: {} })).isError).toBe(true);

  const [block] = (await client.callTool({ name: "summary", arguments: { paths } })).content;
  const summary = JSON.parse(block?.type === "text" ? block.text : "") as Roots;
  expect(summary.findings.map((root) => root.user_place?.line)).toContain(20);
});
