// Writes service-worker.js: the worker's code, after the list of this release's files.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Plugin, transformWithOxc } from "vite";
import type { Release } from "./src/offline/release.ts";

const WORKER = join(import.meta.dirname, "src/offline/service-worker.ts");

const sha256 = (bytes: Buffer | string) => createHash("sha256").update(bytes).digest("base64");

export function offline(): Plugin {
  return {
    name: "offline",
    async writeBundle({ dir = "" }, bundle) {
      const files = Object.fromEntries(
        [...Object.keys(bundle), "icon.svg"]
          .sort()
          .map((name) => [name, `sha256-${sha256(readFileSync(join(dir, name)))}`]),
      );
      const release: Release = { id: sha256(JSON.stringify(files)), files };
      const { code } = await transformWithOxc(readFileSync(WORKER, "utf8"), WORKER);
      // It is run as a plain script, since not every browser takes a module for this.
      const script = code.replace(/^export \{\};$/m, "");
      writeFileSync(
        join(dir, "service-worker.js"),
        `const RELEASE = ${JSON.stringify(release)};\n${script}`,
      );
    },
  };
}
