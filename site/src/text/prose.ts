import { GLOSSARY, type TermName } from "./glossary.ts";

export type Span = { text: string } & (
  { kind: "plain" | "code" } | { kind: "term"; term: TermName }
);

const TERMS = Object.keys(GLOSSARY) as TermName[];
const CODE_OR_TERM = new RegExp(`\`([^\`]+)\`|(?<![\\w.])(${TERMS.join("|")})s?\\b`, "gi");

/** Cuts a sentence at its code, which is in backticks, and at each glossary term's first use. */
export function spansOf(sentence: string): Span[] {
  const spans: Span[] = [];
  const explained = new Set<TermName>();
  let end = 0;
  for (const { 0: text, 1: code, 2: word, index } of sentence.matchAll(CODE_OR_TERM)) {
    const term = TERMS.find((name) => name.toLowerCase() === word?.toLowerCase());
    if (term && explained.has(term)) continue;
    if (term) explained.add(term);
    if (index > end) spans.push({ kind: "plain", text: sentence.slice(end, index) });
    spans.push(term ? { kind: "term", text, term } : { kind: "code", text: code ?? text });
    end = index + text.length;
  }
  if (end < sentence.length) spans.push({ kind: "plain", text: sentence.slice(end) });
  return spans;
}

/** For a row with room for plain text alone. */
export function withoutBackticks(sentence: string): string {
  return sentence.replaceAll("`", "");
}
