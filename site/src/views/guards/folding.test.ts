import { expect, test } from "vitest";
import type { GuardNode } from "../../engine/api.ts";
import { ancestorsOf, visibleRows } from "./folding.ts";

function node(text: string, depth: number): GuardNode {
  return { depth, text, kind: null, place: null, line: 0, checks: 1 };
}

const DEEPEST = node("weight is a tensor", 2);
const NODES = [
  node("self", 0),
  node("self.bias", 1),
  node("bias is None", 2),
  node("self.weight", 1),
  DEEPEST,
  node("grad mode", 0),
];

test("a closed branch hides what is below it, and nothing after", () => {
  const rows = visibleRows(NODES, ({ text }) => text !== "self.bias");
  expect(rows.map(({ node, open }) => [node.text, open])).toEqual([
    ["self", true],
    ["self.bias", false],
    ["self.weight", true],
    ["weight is a tensor", undefined],
    ["grad mode", undefined],
  ]);
});

test("a node's ancestors leave out their siblings", () => {
  expect(ancestorsOf(NODES, DEEPEST).map(({ text }) => text)).toEqual(["self.weight", "self"]);
});

test("a row does not repeat its parent's long name", () => {
  const layer = "self.model.decoder.layers[0].self_attention";
  const rows = visibleRows([node(layer, 0), node(`${layer}.scale`, 1)], () => true);
  expect(rows.map(({ text }) => text)).toEqual([layer, "….scale"]);
});
