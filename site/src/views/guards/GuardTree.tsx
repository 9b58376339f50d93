import { useMemo, useState } from "preact/hooks";
import { Icon } from "../../components/Icon.tsx";
import { PagedList } from "../../components/PagedList.tsx";
import type { GuardNode } from "../../engine/api.ts";
import { briefLocation, plural } from "../../text/format.ts";
import { ancestorsOf, startsOpen, type TreeRow, visibleRows } from "./folding.ts";

const MAX_INDENT = 16;

interface Props {
  nodes: GuardNode[];
  /** Whether every branch starts open. The way to the selected node always is. */
  unfolded: boolean;
  selected: GuardNode | undefined;
  onSelect: (node: GuardNode) => void;
}

export function GuardTree({ nodes, unfolded, selected, onSelect }: Props) {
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
  const at = rows.findIndex(({ node }) => node === selected);
  const current = rows[at];

  /** Branches that were open only for the sake of the last selection stay open. */
  function select(node: GuardNode | undefined, open?: boolean) {
    if (!node) return;
    const next = new Map(chosen);
    for (const { line } of ancestors) next.set(line, true);
    if (open !== undefined) next.set(node.line, open);
    setChosen(next);
    onSelect(node);
  }

  const toggle = (row?: TreeRow) => select(row?.node, row?.open === false);
  return (
    <PagedList
      role="tree"
      label="Guards, under the values they check"
      total={rows.length}
      pages={{ rowAt: (index) => rows[index] }}
      selected={at}
      onSelect={(index, by) => (by === "key" ? select(rows[index]?.node) : toggle(rows[index]))}
      keys={{
        ArrowRight: () => (current?.open === false ? toggle(current) : select(rows[at + 1]?.node)),
        ArrowLeft: () => (current?.open ? toggle(current) : select(ancestors[0])),
        Enter: () => toggle(current),
      }}
      attributesOf={({ node, open }) => ({ "aria-level": node.depth + 1, "aria-expanded": open })}
    >
      {(row) => <Row {...row} />}
    </PagedList>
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
