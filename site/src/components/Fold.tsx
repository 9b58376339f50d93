import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

/** Its content is rendered, and so queried, only while it is open. */
export function Fold({ title, children }: Record<"title" | "children", ComponentChildren>) {
  const [open, setOpen] = useState(false);
  return (
    <details class="fold" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {open && children}
    </details>
  );
}
