import "./List.css";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Place } from "../links/link.ts";
import { useNavigation } from "../session/context.ts";
import { useShortcuts } from "./use-shortcuts.ts";
import { useVirtualizer } from "./use-virtualizer.ts";

const TWO_LINE_HEIGHT = 48;

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  /** By default, that of a TwoLineRow. */
  rowHeight?: number;
  /** An index into `rows`, or -1. */
  selected: number;
  /** Where choosing a row leads; null for a row that only gives context. */
  placeOf: (row: Row) => Place | null;
  children: (row: Row) => ComponentChildren;
}

/** A virtualised list whose rows are links. The selection is part of the link, not kept here. */
export function List<Row>(props: Props<Row>) {
  const { label, rows, rowHeight = TWO_LINE_HEIGHT, selected, placeOf, children } = props;
  const { place, hrefTo, moveTo } = useNavigation();
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer(scroller, rows.length, rowHeight);
  const items = virtualizer.getVirtualItems();
  const destination = (row: Row | undefined) => {
    const target = row === undefined ? null : placeOf(row);
    return target && { ...target, filter: place.filter };
  };

  useLayoutEffect(() => {
    const { startIndex = 0, endIndex = 0 } = virtualizer.range ?? {};
    const isNear = selected >= startIndex - 2 && selected <= endIndex + 2;
    virtualizer.scrollToIndex(Math.max(selected, 0), { align: isNear ? "auto" : "center" });
  }, [virtualizer, selected, rows]);

  /** Selects the first row that can be chosen, going from `start` in steps of `step`. */
  function seek(start: number, step: 1 | -1) {
    for (let at = Math.min(Math.max(start, 0), rows.length - 1); at in rows; at += step) {
      const target = destination(rows[at]);
      if (!target) continue;
      moveTo(target);
      return;
    }
    virtualizer.scrollToIndex(0);
  }

  const page = () => Math.floor((scroller.current?.clientHeight ?? 0) / rowHeight);
  const moves: Partial<Record<string, () => void>> = {
    ArrowDown: () => seek(selected + 1, 1),
    ArrowUp: () => seek(selected - 1, -1),
    PageDown: () => seek(selected + page(), 1),
    PageUp: () => seek(selected - page(), 1),
    Home: () => seek(0, 1),
    End: () => seek(rows.length - 1, -1),
  };
  useShortcuts({ j: moves.ArrowDown, k: moves.ArrowUp });

  function onKeyDown(event: KeyboardEvent) {
    if (event.key in moves) event.preventDefault();
    moves[event.key]?.();
  }

  return (
    <div
      ref={scroller}
      class="list"
      role="listbox"
      aria-label={label}
      aria-activedescendant={items.some(({ index }) => index === selected) ? id : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onClick={() => scroller.current?.focus()}
    >
      <div style={{ height: `${virtualizer.getTotalSize()}px` }}>
        {items.map(({ index, start }) => {
          const row = rows[index] as Row;
          const target = destination(row);
          const style = { top: `${start}px`, height: `${rowHeight}px` };
          return target ? (
            <a
              key={index}
              id={index === selected ? id : undefined}
              class="row"
              role="option"
              aria-selected={index === selected}
              href={hrefTo(target)}
              tabIndex={-1}
              style={style}
            >
              {children(row)}
            </a>
          ) : (
            <div key={index} class="row" aria-hidden style={style}>
              {children(row)}
            </div>
          );
        })}
      </div>
    </div>
  );
}

type RowProps = Record<"title" | "figure" | "detail" | "aside", ComponentChildren>;

/** A row of a List: `title` and `figure` above, `detail` and `aside` below. */
export function TwoLineRow({ title, figure, detail, aside }: RowProps) {
  return (
    <div class="two-line-row">
      <div>
        <span class="clip grow">{title}</span>
        <span class="number">{figure}</span>
      </div>
      <div class="muted">
        <span class="clip grow">{detail}</span>
        <span class="number">{aside}</span>
      </div>
    </div>
  );
}
