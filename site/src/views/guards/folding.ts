// A guard tree comes as a flat list in pre-order, and these treat it as a tree.
import type { GuardNode } from "../../engine/api.ts";

/** Opening a value also opens branches this small, which saves clicking down a chain. */
const FEW_CHECKS = 6;
const LONG_NAME = 32;

export interface TreeRow {
  node: GuardNode;
  /** With a long name that the parent's row has just given cut to `…`. */
  text: string;
  /** Undefined for a node with nothing below it. */
  open: boolean | undefined;
}

export function visibleRows(nodes: GuardNode[], isOpen: (node: GuardNode) => boolean): TreeRow[] {
  const rows: TreeRow[] = [];
  const names: string[] = [];
  let hiddenBelow = Infinity;
  nodes.forEach((node, at) => {
    if (node.depth > hiddenBelow) return;
    const open = (nodes[at + 1]?.depth ?? 0) > node.depth ? isOpen(node) : undefined;
    hiddenBelow = open === false ? node.depth : Infinity;
    names[node.depth] = node.text;
    const parent = names[node.depth - 1] ?? "";
    const text = parent.length > LONG_NAME ? node.text.replaceAll(parent, "…") : node.text;
    rows.push({ node, text, open });
  });
  return rows;
}

export function startsOpen({ depth, checks }: GuardNode): boolean {
  return depth > 0 && checks <= FEW_CHECKS;
}

/** Innermost first. */
export function ancestorsOf(nodes: GuardNode[], node: GuardNode): GuardNode[] {
  const ancestors: GuardNode[] = [];
  for (const earlier of nodes.slice(0, nodes.indexOf(node)).reverse()) {
    if (earlier.depth < (ancestors.at(-1) ?? node).depth) ancestors.push(earlier);
  }
  return ancestors;
}
