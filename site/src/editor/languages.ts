// Stream parsers, unlike grammars, can start anywhere, so the end of a huge text is coloured at once.
import "./tokens.css";
import { StreamLanguage, type StreamParser, syntaxHighlighting } from "@codemirror/language";
import { cpp } from "@codemirror/legacy-modes/mode/clike";
import { python } from "@codemirror/legacy-modes/mode/python";
import type { Extension } from "@codemirror/state";
import { classHighlighter } from "@lezer/highlight";
import type { Artifact } from "../engine/api.ts";

export type Language = Artifact["language"];

/** For formats whose tokens need no context: the first rule that matches gives the style. */
function fromRules(rules: [pattern: RegExp, style: string][]): StreamParser<unknown> {
  return {
    token(stream) {
      const rule = rules.find(([pattern]) => stream.match(pattern));
      if (!rule && !stream.match(/^\w+/)) stream.next();
      return rule?.[1] ?? null;
    },
  };
}

const NUMBER = /^-?\d+(\.\d+)?(e[-+]?\d+)?\b/i;

const json = fromRules([
  [/^"[^"\\]*(?:\\.[^"\\]*)*"(?=\s*:)/, "propertyName"],
  [/^"[^"\\]*(?:\\.[^"\\]*)*"?/, "string"],
  [/^(true|false|null|NaN|Infinity)\b/, "atom"],
  [NUMBER, "number"],
]);

const guards = fromRules([
  [/^(\| |\+- )+/, "meta"],
  [/^# .*/, "comment"],
  [/^'[^']*'/, "string"],
  [/^[A-Z][A-Z_]+(?=:)/, "keyword"],
  [/^\w*GuardManager\b/, "typeName"],
  [/^(True|False|None)\b/, "atom"],
  [NUMBER, "number"],
]);

const LANGUAGES: Record<Language, Extension> = {
  python: StreamLanguage.define(python),
  cpp: StreamLanguage.define(cpp),
  json: StreamLanguage.define(json),
  guards: StreamLanguage.define(guards),
  text: [],
};

export function highlighting(language: Language): Extension {
  return [LANGUAGES[language], syntaxHighlighting(classHighlighter)];
}
