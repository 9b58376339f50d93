import { useEffect, useRef } from "preact/hooks";
import { escapeForPattern } from "../text/filter.ts";

/** A text with each `phrase` in it marked, whatever its case, and the first brought into view. */
export function Found({ text, phrase }: { text: string; phrase: string | undefined }) {
  const first = useRef<HTMLElement>(null);
  useEffect(() => first.current?.scrollIntoView({ block: "center" }), [text, phrase]);
  if (!phrase) return text;
  const parts = text.split(new RegExp(`(${escapeForPattern(phrase)})`, "i"));
  return parts.map((part, at) =>
    at % 2 === 1 ? <mark ref={at === 1 ? first : undefined}>{part}</mark> : part,
  );
}
