import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./harness.ts";
import { BREAK_REASON, packedLog, plainLog } from "./logs.ts";

function tlparseReport(): string {
  const folder = test.info().outputPath("tl_out");
  mkdirSync(join(folder, "-_0_0_0"), { recursive: true });
  writeFileSync(join(folder, "-_0_0_0/dynamo_output_graph_0.txt"), "class GraphModule");
  writeFileSync(join(folder, "index.html"), "<html><h2>Stack trie</h2></html>");
  writeFileSync(join(folder, "raw.log"), plainLog);
  writeFileSync(join(folder, "raw.log.gz"), packedLog);
  return folder;
}

function zipped(folder: string): string {
  execFileSync("python3", ["-m", "zipfile", "-c", `${folder}.zip`, folder]);
  return `${folder}.zip`;
}

for (const [form, pack] of Object.entries({ folder: (path: string) => path, zip: zipped })) {
  test(`a ${form} from tlparse opens as its log`, async ({ viewer }) => {
    await viewer.visit();
    await viewer.drop([pack(tlparseReport())]);
    await viewer.reaches("ready");
    await expect(viewer.main).toContainText("tl_out/raw.log");
    await expect(viewer.main).not.toContainText(/Passed over|raw\.log\.gz/);
    await viewer.visit(`#${BREAK_REASON}`);
    await expect(viewer.text).toContainText("Graph break");
  });
}
