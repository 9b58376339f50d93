import "./Prose.css";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { GLOSSARY, type TermName } from "../text/glossary.ts";
import { spansOf } from "../text/prose.ts";

interface Props {
  text: string;
  /** The element around it, if it needs one, and its class. */
  in?: "p" | "h1" | "span" | "td" | "li" | "dt";
  class?: string;
}

/** A sentence from the core or from PyTorch, with its code set apart and its terms explained. */
export function Prose({ text, in: Around, class: name }: Props) {
  const spans = spansOf(text).map((span) => {
    if (span.kind === "term") return <Term name={span.term}>{span.text}</Term>;
    return span.kind === "code" ? <code>{span.text}</code> : span.text;
  });
  return Around ? <Around class={name}>{spans}</Around> : spans;
}

const MARGIN = 8;

/** Explains a word on hover or tap. It is no tab stop: the help dialog lists every term. */
export function Term({ name, children }: { name: TermName; children: ComponentChildren }) {
  const tip = useRef<HTMLSpanElement>(null);

  function show({ currentTarget }: { currentTarget: HTMLElement }) {
    if (!tip.current) return;
    tip.current.togglePopover(true);
    const word = currentTarget.getBoundingClientRect();
    const { offsetWidth, offsetHeight, style } = tip.current;
    const fitsBelow = word.bottom + offsetHeight + MARGIN < innerHeight;
    style.left = `${Math.min(word.left, innerWidth - offsetWidth - MARGIN)}px`;
    style.top = `${fitsBelow ? word.bottom : word.top - offsetHeight}px`;
  }

  return (
    <span
      class="term"
      onMouseEnter={show}
      onClick={show}
      onMouseLeave={() => tip.current?.togglePopover(false)}
    >
      {children}
      <span ref={tip} popover="auto" role="tooltip" data-text={GLOSSARY[name]} />
    </span>
  );
}
