import { useMemo, useState } from "preact/hooks";
import { type Loadable, usePromise } from "../session/use-promise.ts";
import { OVERSCAN_ROWS } from "./Scroller.tsx";

/** More than a screen draws, so that two pages always cover it. */
const PAGE_ROWS = 200;

/** Must give the same promise for the same page, as `Log.query` does. */
type Ask<Answer> = (page: { from: number; limit: number }) => Promise<Answer>;

export interface Pages<Answer, Row> {
  /** Any page, for what all of them say. */
  head: Loadable<Answer>;
  /** Undefined until its page has come. */
  rowAt: (index: number) => Row | undefined;
  /** Tells it the first row in sight. */
  look: (top: number) => void;
}

/** Holds only the rows near those in sight, of a list that the core pages. */
export function usePages<Answer, Row>(
  ask: Ask<Answer>,
  rowsOf: (answer: Answer) => Row[],
): Pages<Answer, Row> {
  const [first, setFirst] = useState(0);
  // A page keeps its slot while the next one takes the other.
  const slots = [usePage(ask, first + (first % 2)), usePage(ask, first + 1 - (first % 2))];
  const head = slots.find(({ stale }) => !stale) ?? slots.find(({ value }) => value);
  return {
    head: { ...head, value: head?.value?.answer },
    rowAt(index) {
      const from = index - (index % PAGE_ROWS);
      const page = slots.find(({ value }) => value?.from === from)?.value;
      return page && rowsOf(page.answer)[index - from];
    },
    look: (top) => setFirst(Math.floor(Math.max(top - OVERSCAN_ROWS, 0) / PAGE_ROWS)),
  };
}

function usePage<Answer>(ask: Ask<Answer>, page: number) {
  const from = page * PAGE_ROWS;
  const asked = ask({ from, limit: PAGE_ROWS });
  return usePromise(useMemo(() => asked.then((answer) => ({ from, answer })), [asked, from]));
}
