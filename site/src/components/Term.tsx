import "./Term.css";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { GLOSSARY, type TermName } from "../text/glossary.ts";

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
