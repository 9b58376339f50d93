import { spansOf } from "../text/prose.ts";
import { Term } from "./Term.tsx";

/** A sentence from the core or from PyTorch, with its code set apart and its terms explained. */
export function Prose({ text }: { text: string }) {
  return spansOf(text).map((span) => {
    if (span.kind === "term") return <Term name={span.term}>{span.text}</Term>;
    return span.kind === "code" ? <code>{span.text}</code> : span.text;
  });
}
