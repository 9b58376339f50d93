import { expect, test } from "vitest";
import { spansOf } from "./prose.ts";

function marked(sentence: string): string {
  return spansOf(sentence)
    .map(({ kind, text }) => (kind === "plain" ? text : `${kind}(${text})`))
    .join("");
}

test.each([
  ["Call `f(guard)` less.", "Call code(f(guard)) less."],
  ["Graph breaks: one graph break.", "term(Graph breaks): one graph break."],
  ["A safeguard, guarded, x.guard, guard_fn.", "A safeguard, guarded, x.guard, guard_fn."],
  ["A lone ` and <b>tags</b> stay.", "A lone ` and <b>tags</b> stay."],
])("%s", (sentence, expected) => {
  expect(marked(sentence)).toBe(expected);
});
