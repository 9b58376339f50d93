// Publishes docs/ as manual/, with the whole page of every rule in place of their list.
import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { pathToFileURL } from "node:url";
import { Marked } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import type { Plugin } from "vite";
import type { RulePage } from "./src/engine/api.generated.ts";

const DOCS = join(import.meta.dirname, "../docs");
const RULES = "reference/rules.md";
const STYLES = ["src/styles/theme.css", "manual.css"];
const POLICY = "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'";

const escaped = (text: string) => text.replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);
const published = (path: string) =>
  path.replace(/README\.md/, "index.md").replace(/\.md(?=$|#)/, ".html");

export function manual(): Plugin {
  return {
    name: "manual",
    async generateBundle() {
      const emit = (path: string, source: string | Buffer) =>
        this.emitFile({ type: "asset", fileName: `manual/${path}`, source });
      for (const path of readdirSync(DOCS, { recursive: true, encoding: "utf8" })) {
        if (!/\.\w+$/.test(path)) continue;
        const source = readFileSync(join(DOCS, path));
        if (!path.endsWith(".md")) emit(path, source);
        else emit(published(path), pageOf(path, path === RULES ? await rules() : String(source)));
      }
      const styles = STYLES.map((path) => readFileSync(join(import.meta.dirname, path), "utf8"));
      emit("manual.css", styles.join("\n"));
    },
  };
}

function pageOf(path: string, markdown: string): string {
  const folder = posix.dirname(path);
  const top = posix.relative(folder, ".") || ".";
  const marked = new Marked(gfmHeadingId(), {
    renderer: {
      html: ({ text }) => (/^<\/?kbd>$/.test(text) ? text : escaped(text)),
      // The rest of the repository is not published.
      link({ href, tokens }) {
        const text = this.parser.parseInline(tokens);
        if (href.startsWith("https:")) return false;
        return posix.join(folder, href).startsWith("../")
          ? text
          : `<a href="${escaped(published(href))}">${text}</a>`;
      },
    },
  });
  const body = marked
    .parse(markdown, { async: false })
    .replace(/<(pre|table)>/g, '<$1 tabindex="0">');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(/^# (.*)/.exec(markdown)?.[1] ?? "")} · tlview</title>
<link rel="icon" href="${top}/../icon.svg">
<link rel="stylesheet" href="${top}/manual.css">
<nav><a href="${top}/../">tlview</a> <a href="${top}/index.html">Manual</a></nav>
<main>${body}</main>
`;
}

/** From the module that has just been built, so that they are the rules that the page has. */
async function rules(): Promise<string> {
  const address = pathToFileURL(join(import.meta.dirname, "src/engine/core.ts")).href;
  const { Core } = (await import(address)) as typeof import("./src/engine/core.ts");
  const core = await Core.create();
  const ids = core.query({ query: "rules" }).rules.map(({ id }) => id);
  const pages = ids.sort().map((rule) => rulePage(core.query({ query: "explain", rule })));
  const lead =
    "Each is one kind of problem. A finding has your own names in place of each `<name>`.";
  return ["# Rules", lead, ...pages].join("\n\n");
}

function rulePage({ id, title, cause, remedies, example, why_not_proved }: RulePage): string {
  const fenced = (language: string, code: string | null) =>
    code ? [`\`\`\`${language}\n${code}\n\`\`\``] : [];
  const advice = remedies.flatMap(({ text, code, effect, since }) => {
    const caveats = [
      effect !== "safe" && effect.replace("_", " "),
      since && `from PyTorch ${since}`,
    ];
    return [
      `**${["Remedy", ...caveats.filter(Boolean)].join(", ")}.** ${text}`,
      ...fenced("python", code),
    ];
  });
  const proof = example ? "**Example.**" : `Not proved by a test. ${why_not_proved ?? ""}`;
  return [`## ${id}`, `**${title}.** ${cause}`, ...advice, proof, ...fenced("diff", example)].join(
    "\n\n",
  );
}
