// What there is to draw of a graph, given which of its groups are open.
import type { FxGraph, FxNode } from "../../engine/api.ts";
import { plural } from "../../text/format.ts";
import type { Box, Edge, Problem } from "./layout.ts";

/** Of the monospaced font at the size in Fx.css. */
const CHARACTER_WIDTH = 7;
const MAX_CHARACTERS = 44;
const TEXT_MARGIN = 20;
export const LINE_HEIGHT = 15;
/** About as many boxes as can be taken in when a graph is first shown. */
const FIRST_BOXES = 70;

/** A group's id is its index, and the nodes' follow on. */
export interface Item extends Box {
  kind: FxNode["kind"] | FxGraph["groups"][number]["kind"];
  /** Undefined for a node. */
  isOpen?: boolean;
  title: string;
  detail: string;
  tooltip: string;
}

export interface Scene extends Problem {
  boxes: Item[];
  /** For each node: its own id, or that of the folded group that hides it. */
  shownAs: number[];
}

/** From the outermost inwards, without the graph itself. */
export function groupsAround({ groups }: FxGraph, group: number | null): number[] {
  const around = [];
  for (let at = group; at; at = groups[at]?.parent ?? null) around.unshift(at);
  return around;
}

/** Opens one level after another, while all of a level fits. */
export function openAtFirst(graph: FxGraph): Set<number> {
  const depthOf = (group: number | null) => groupsAround(graph, group).length;
  const membersAt: number[] = [];
  const parents = [
    ...graph.groups.map(({ parent }) => parent),
    ...graph.nodes.map(({ group }) => group),
  ];
  for (const depth of parents.map(depthOf)) membersAt[depth] = (membersAt[depth] ?? 0) + 1;
  let shown = 0;
  const tooDeep = membersAt.findIndex((members) => (shown += members) > FIRST_BOXES);
  return new Set(
    [...graph.groups.keys()].filter((group) => tooDeep < 0 || depthOf(group) < tooDeep),
  );
}

export function sceneOf(graph: FxGraph, open: Set<number>): Scene {
  const { groups, nodes } = graph;
  const foldedAround = (group: number | null) =>
    groupsAround(graph, group).find((each) => !open.has(each));
  const shownAs = nodes.map(({ group }, at) => foldedAround(group) ?? groups.length + at);
  const hidden = new Map<number, number>();
  for (const id of shownAs) hidden.set(id, (hidden.get(id) ?? 0) + 1);

  const boxes: Item[] = [];
  for (const [id, { kind, label, parent }] of groups.entries()) {
    if (parent === null || foldedAround(parent) !== undefined) continue;
    const isOpen = open.has(id);
    const title = `${isOpen ? "−" : "+"} ${label}`;
    const detail = isOpen ? "" : plural(hidden.get(id) ?? 0, "node");
    boxes.push({ id, parent, kind, isOpen, tooltip: label, ...labelled(title, detail) });
  }
  const edges = new Map<string, Edge>();
  for (const [at, node] of nodes.entries()) {
    const to = shownAs[at] ?? 0;
    if (to >= groups.length) boxes.push(itemOf(node, to));
    for (const from of node.inputs.map((input) => shownAs[input] ?? 0)) {
      if (from !== to) edges.set(`${from} ${to}`, { from, to });
    }
  }
  return { boxes, edges: [...edges.values()], shownAs };
}

function itemOf({ kind, name, op, parameter, shape, type, group }: FxNode, id: number): Item {
  // The box that a parameter is drawn in says the rest of its name.
  const title = parameter?.split(".").slice(-2).join(".") ?? op ?? name;
  const detail = [kind === "call" && name !== op && name, shape].filter(Boolean).join(" ");
  const tooltip = [parameter, name, op, type].filter(Boolean).join("\n");
  return { id, parent: group, kind, tooltip, ...labelled(title, detail) };
}

function labelled(fullTitle: string, fullDetail: string) {
  const [title, detail] = [clip(fullTitle), clip(fullDetail)];
  return {
    title,
    detail,
    width: Math.max(title.length, detail.length) * CHARACTER_WIDTH + TEXT_MARGIN,
    height: (detail ? 2 : 1) * LINE_HEIGHT + 8,
  };
}

function clip(text: string): string {
  return text.length > MAX_CHARACTERS ? `${text.slice(0, MAX_CHARACTERS - 1)}…` : text;
}
