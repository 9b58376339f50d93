import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

/** A scrolling column of sections, which the keyboard can reach even if it holds no link. */
export function Page({ children }: { children: ComponentChildren }) {
  return (
    <div class="page" tabIndex={0}>
      {children}
    </div>
  );
}

interface SectionProps extends Record<"title" | "children", ComponentChildren> {
  /** What it lists. With nothing to list, there is no section. */
  of?: readonly unknown[];
}

export function Section({ title, of, children }: SectionProps) {
  if (of?.length === 0) return null;
  return (
    <section class="section">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** Names beside values. */
export function Facts({ facts }: { facts: [name: ComponentChildren, value: ComponentChildren][] }) {
  return (
    <dl class="facts">
      {facts.map(([name, value]) => (
        <>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </>
      ))}
    </dl>
  );
}

const openFolds = new Set<string | undefined>();

interface FoldProps extends Record<"title" | "children", ComponentChildren> {
  /** With one, it is as it was left when the reader comes back. */
  id?: string;
}

/** Its content is rendered, and so queried, only while it is open. */
export function Fold({ title, id, children }: FoldProps) {
  const [open, setOpen] = useState(openFolds.has(id));
  function onToggle({ currentTarget }: { currentTarget: HTMLDetailsElement }) {
    setOpen(currentTarget.open);
    if (id !== undefined) openFolds[currentTarget.open ? "add" : "delete"](id);
  }
  return (
    <details class="fold" open={open} onToggle={onToggle}>
      <summary>{title}</summary>
      {open && children}
    </details>
  );
}
