import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { formatCount } from "../text/format.ts";

const LATER_BATCH = 200;

interface Props<T> {
  items: readonly T[];
  first: number;
  children: (shown: T[]) => ComponentChildren;
}

/** Bounds a list that flows with the page and so cannot be virtualised. */
export function Batches<T>({ items, first, children }: Props<T>) {
  const [asked, setAsked] = useState(first);
  const limit = Math.max(asked, first); // `first` grows when a link points further down.
  const left = items.length - limit;
  return (
    <>
      {children(items.slice(0, limit))}
      {left > 0 && (
        <button type="button" class="button more" onClick={() => setAsked(limit + LATER_BATCH)}>
          Show {Math.min(left, LATER_BATCH)} more
          {left > LATER_BATCH && ` of ${formatCount(left)}`}
        </button>
      )}
    </>
  );
}
