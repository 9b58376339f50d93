import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { formatCount } from "../text/format.ts";
import { Button } from "./Button.tsx";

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
        <Button class="more" onClick={() => setAsked(limit + LATER_BATCH)}>
          Show {Math.min(left, LATER_BATCH)} more
          {left > LATER_BATCH && ` of ${formatCount(left)}`}
        </Button>
      )}
    </>
  );
}

interface EachProps<T> extends Omit<Props<T>, "children"> {
  /** The element around the items, if they need one, and its class. */
  in?: "div" | "ol" | "ul";
  class?: string;
  children: (item: T, index: number) => ComponentChildren;
}

/** Draws each item, in batches. */
export function Each<T>({ in: Around, class: name, children, ...batches }: EachProps<T>) {
  return (
    <Batches {...batches}>
      {(shown) =>
        Around ? <Around class={name}>{shown.map(children)}</Around> : shown.map(children)
      }
    </Batches>
  );
}
