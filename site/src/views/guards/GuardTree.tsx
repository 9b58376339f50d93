import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Icon } from "../../components/Icon.tsx";
import { useVirtualizer } from "../../components/use-virtualizer.ts";
import type { GuardNode } from "../../engine/diagnosis.ts";
import { briefLocation, plural } from "../../text/format.ts";
import { ancestorsOf, startsOpen, type TreeRow, visibleRows } from "./folding.ts";

const ROW_HEIGHT = 22;
const MAX_INDENT = 16;

interface Props {
  nodes: GuardNode[];
  /** Whether every branch starts open. The way to the selected node always is. */
  unfolded: boolean;
  selected: GuardNode | undefined;
  onSelect: (node: GuardNode) => void;
}

export function GuardTree({ nodes, unfolded, selected, onSelect }: Props) {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [chosen, setChosen] = useState<ReadonlyMap<number, boolean>>(new Map());
  const ancestors = useMemo(
    () => (selected ? ancestorsOf(nodes, selected) : []),
    [nodes, selected],
  );
  const rows = useMemo(
    () =>
      visibleRows(
        nodes,
        (node) =>
          ancestors.includes(node) || (chosen.get(node.line) ?? (unfolded || startsOpen(node))),
      ),
    [nodes, ancestors, chosen, unfolded],
  );
  const virtualizer = useVirtualizer(scroller, rows.length, ROW_HEIGHT);
  const items = virtualizer.getVirtualItems();
  const at = rows.findIndex(({ node }) => node === selected);
  const current = rows[at];

  useLayoutEffect(() => {
    if (at >= 0) virtualizer.scrollToIndex(at);
  }, [virtualizer, at]);

  /** Branches that were open only for the sake of the last selection stay open. */
  function select(node: GuardNode | undefined, open?: boolean) {
    if (!node) return;
    const next = new Map(chosen);
    for (const { line } of ancestors) next.set(line, true);
    if (open !== undefined) next.set(node.line, open);
    setChosen(next);
    onSelect(node);
  }

  const step = (by: number) => select(rows[Math.min(Math.max(at + by, 0), rows.length - 1)]?.node);
  const toggle = (row?: TreeRow) => select(row?.node, row?.open === false);
  const page = () => Math.floor((scroller.current?.clientHeight ?? 0) / ROW_HEIGHT);
  const moves: Partial<Record<string, () => void>> = {
    ArrowDown: () => step(1),
    ArrowUp: () => step(-1),
    PageDown: () => step(page()),
    PageUp: () => step(-page()),
    Home: () => step(-Infinity),
    End: () => step(Infinity),
    ArrowRight: () => (current?.open === false ? toggle(current) : step(1)),
    ArrowLeft: () => (current?.open ? toggle(current) : select(ancestors[0])),
    Enter: () => toggle(current),
  };

  function onKeyDown(event: KeyboardEvent) {
    if (event.altKey || event.metaKey || !(event.key in moves)) return;
    event.preventDefault();
    moves[event.key]?.();
  }

  return (
    <div
      ref={scroller}
      class="list guard-tree"
      role="tree"
      aria-label="Guards, under the values they check"
      aria-activedescendant={items.some(({ index }) => index === at) ? id : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: `${virtualizer.getTotalSize()}px` }}>
        {items.map(({ index, start }) => {
          const row = rows[index];
          return (
            row && (
              <div
                key={row.node.line}
                id={index === at ? id : undefined}
                class="row"
                role="treeitem"
                aria-level={row.node.depth + 1}
                aria-expanded={row.open}
                aria-selected={index === at}
                style={{ top: `${start}px`, height: `${ROW_HEIGHT}px` }}
                onClick={() => toggle(row)}
              >
                <Row {...row} />
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}

function Row({ node: { depth, kind, place, checks }, text, open }: TreeRow) {
  return (
    <>
      <span class="indent" style={{ "--depth": Math.min(depth, MAX_INDENT) }} />
      <span class="twisty">{open !== undefined && <Icon name={open ? "down" : "right"} />}</span>
      <span class="clip grow mono">
        {kind && <span class="guard-kind">{kind} </span>}
        {text}
      </span>
      {open !== undefined && <span class="muted number">{plural(checks, "check")}</span>}
      {open === undefined && place && (
        <span class="clip mono muted guard-place" title={place.code ?? undefined}>
          {briefLocation(place)}
        </span>
      )}
    </>
  );
}
