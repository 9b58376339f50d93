import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { LineRange } from "../../links/link.ts";
import { useLog } from "../../session/context.ts";
import { type Anchor, Feed, type Question } from "./feed.ts";

/** Shown above a linked line. */
const CONTEXT_ROWS = 5;

/** Follows `question`, and keeps the reader's place in the text when it changes. */
export function useFeed(question: Question, linked: LineRange | undefined): Feed {
  const { engine } = useLog();
  const [feed] = useState(() => new Feed(engine));
  const last = useRef<{ key: string; filter: string; linked: LineRange | undefined }>(null);

  useLayoutEffect(() => {
    const key = JSON.stringify([question, linked]);
    const filter = JSON.stringify({
      ...question,
      unfold: undefined,
      fold: undefined,
      raw: undefined,
    });
    const before = last.current;
    if (key === before?.key) return;
    last.current = { key, filter, linked };
    const isNewLink = linked && JSON.stringify(linked) !== JSON.stringify(before?.linked);
    const visible = visibleLines(feed);
    const atLink = visible.find(
      ({ line }) => linked && line >= linked.first && line <= linked.last,
    );
    const toLink = linked ? { line: linked.first, rowsAbove: CONTEXT_ROWS } : null;
    if (isNewLink || filter !== before?.filter) feed.ask(question, atLink ?? toLink);
    else feed.ask(question, visible[0] ?? toLink);
  });
  useLayoutEffect(() => () => feed.close(), [feed]);
  return feed;
}

function visibleLines({ frame, top, height }: Feed): Anchor[] {
  const { from = 0, rows = [] } = frame.value ?? {};
  return rows.flatMap((row, index) => {
    const rowsAbove = from + index - top;
    const isWhole = rowsAbove >= 0 && rowsAbove + 1 <= height;
    return "text" in row && isWhole ? { line: row.line, rowsAbove } : [];
  });
}
