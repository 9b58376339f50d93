// Folds the built page into its HTML, for `tlview html` and `tlview open`.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin, Rolldown } from "vite";

export function singleFile(): Plugin {
  return {
    name: "single-file",
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const script = asInlineScript(takeOnly(bundle, ".js"));
        const style = takeOnly(bundle, ".css");
        const icon = readFileSync(join(import.meta.dirname, "public/icon.svg"), "base64");
        // The script goes in last, so that no pattern is looked for inside it.
        const source = replaceEach(takeOnly(bundle, ".html"), [
          [/<!--.*?-->\s*/, ""],
          [/default-src [^"]*/, offlinePolicy(script)],
          [/[./]*icon\.svg/, `data:image/svg+xml;base64,${icon}`],
          [/<link rel="stylesheet".*?>/, `<style>${style}</style>`],
          [/<script .*?<\/script>/, `<script type="module">${script}</script>`],
        ]);
        const [stray] = Object.keys(bundle);
        if (stray) throw new Error(`${stray} would be missing from the standalone page.`);
        this.emitFile({ type: "asset", fileName: "index.html", source });
      },
    },
  };
}

/** Allows this one script, and no address that leads out of the file. */
function offlinePolicy(script: string): string {
  const hash = createHash("sha256").update(script).digest("base64");
  return [
    "default-src 'none'",
    `script-src 'sha256-${hash}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "connect-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

/** An HTML parser acts on these even inside a string. */
function asInlineScript(code: string): string {
  return code.replace(/<(?=\/script|!--)/gi, "\\x3C").replaceAll("\0", "\\x00");
}

function takeOnly(bundle: Rolldown.OutputBundle, extension: string): string {
  const file = Object.values(bundle).find(({ fileName }) => fileName.endsWith(extension));
  if (!file) throw new Error(`The build made no ${extension} file.`);
  Reflect.deleteProperty(bundle, file.fileName);
  return file.type === "chunk" ? file.code : Buffer.from(file.source).toString();
}

function replaceEach(html: string, edits: [pattern: RegExp, replacement: string][]): string {
  return edits.reduce((edited, [pattern, replacement]) => {
    if (!pattern.test(edited)) throw new Error(`index.html has nothing like ${pattern.source}.`);
    return edited.replace(pattern, () => replacement);
  }, html);
}
