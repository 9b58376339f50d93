import "./List.css";
import "./PagedList.css";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Scroller } from "./Scroller.tsx";
import { useShortcuts } from "./use-shortcuts.ts";

const ROW_PIXELS = 24;

interface Props<Row> {
  role: "tree" | "listbox";
  label: string;
  total: number;
  pages: { rowAt: (index: number) => Row | undefined; look?: (top: number) => void };
  /** An index, or -1. */
  selected: number;
  onSelect: (index: number, by: "key" | "click") => void;
  /** Keys besides those that move the selection. */
  keys?: Partial<Record<string, () => void>>;
  /** Whether j and k move in this list. */
  isMain?: boolean;
  attributesOf?: (row: Row) => object;
  children: (row: Row) => ComponentChildren;
}

/** A list of any length whose rows come a page at a time, from `usePages`. */
export function PagedList<Row>(props: Props<Row>) {
  const { role, label, total, pages, selected, onSelect, keys, isMain, attributesOf } = props;
  const id = useId();
  const top = useRef(0);
  const [height, setHeight] = useState(0);
  const [start, setStart] = useState<{ row: number } | null>(null);

  useLayoutEffect(() => {
    const offset = selected - top.current;
    if (selected < 0 || height === 0 || (offset >= 0 && offset + 1 <= height)) return;
    const isNear = offset > -2 && offset < height + 2;
    setStart({ row: selected - (isNear ? (offset < 0 ? 0 : height - 1) : (height - 1) / 2) });
  }, [selected, height]);

  const step = (by: number) => {
    if (total > 0) onSelect(Math.min(Math.max(selected + by, 0), total - 1), "key");
  };
  const moves: NonNullable<typeof keys> = {
    ArrowDown: () => step(1),
    ArrowUp: () => step(-1),
    PageDown: () => step(Math.floor(height)),
    PageUp: () => step(-Math.floor(height)),
    Home: () => step(-Infinity),
    End: () => step(Infinity),
    ...keys,
  };
  useShortcuts(isMain ? { j: moves.ArrowDown, k: moves.ArrowUp } : {});

  function onKeyDown(event: KeyboardEvent) {
    if (event.altKey || event.metaKey || !(event.key in moves)) return;
    event.preventDefault();
    moves[event.key]?.();
  }

  function drawRow(index: number) {
    const row = pages.rowAt(index);
    if (!row) return <div key={index} class="row" />;
    return (
      <div
        key={index}
        id={index === selected ? id : undefined}
        class="row"
        role={role === "tree" ? "treeitem" : "option"}
        aria-selected={index === selected}
        onClick={() => onSelect(index, "click")}
        {...attributesOf?.(row)}
      >
        {props.children(row)}
      </div>
    );
  }

  return (
    <Scroller
      class="list paged-list"
      role={role}
      aria-label={label}
      aria-activedescendant={pages.rowAt(selected) && id}
      onKeyDown={onKeyDown}
      rowPixels={ROW_PIXELS}
      total={total}
      start={start}
      onLook={(row, rows) => {
        top.current = row;
        setHeight(rows);
        pages.look?.(row);
      }}
    >
      {(first, end) => Array.from({ length: end - first }, (_, index) => drawRow(first + index))}
    </Scroller>
  );
}
