// Scales a real CommDebugMode dump up, in the three ways that real ones grow.

import { createWriteStream, readFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { gunzipSync } from "node:zlib";

const SEED = join(import.meta.dirname, "../fixtures/comm/2.14/odd_layer/noise_3.json.gz");
/** Of the bytes. The rest are layers, each of which is listed once for each call. */
const OPERATIONS_SHARE = 0.3;
const CALLS = 2;

/** Has one long list of operations. */
export const BUSY_MODULE = "Model.embed";

type Counts = [name: string, count: number][];

interface Node {
  fqn: string;
  children: Node[];
  collectives_forward: Counts;
  collectives_backward: Counts;
  operations_forward: { name: string }[];
}

/** As PyTorch indents a node that is `depth` levels down. */
function textOf(value: unknown, depth: number): string {
  return JSON.stringify(value, null, 4).replaceAll("\n", `\n${"    ".repeat(depth)}`);
}

export async function writeCommDump(path: string, bytes: number): Promise<void> {
  const root = JSON.parse(gunzipSync(readFileSync(SEED)).toString()) as Node;
  const [model] = root.children;
  const busy = model?.children.find(({ fqn }) => fqn === BUSY_MODULE);
  if (!model || !busy) throw new Error(`${SEED} has no ${BUSY_MODULE}`);

  const { operations_forward: operations } = busy;
  const repeats = Math.ceil((bytes * OPERATIONS_SHARE) / textOf(operations, 5).length);
  busy.operations_forward = Array.from({ length: repeats }, () => operations).flat();

  const seeds = model.children.filter(({ fqn }) => fqn.includes(".layers."));
  const rounds = Math.ceil((bytes * (1 - OPERATIONS_SHARE)) / CALLS / textOf(seeds, 3).length);
  const layers = Array.from({ length: rounds }, () => seeds)
    .flat()
    .map((seed, index) => renamed(seed, seed.fqn, `${model.fqn}.layers.${index}`));
  model.children = [
    ...model.children.filter((child) => !seeds.includes(child)),
    ...Array.from({ length: CALLS }, () => layers).flat(),
  ];
  // Every collective of the seed is in a layer.
  for (const node of [root, model]) {
    for (const pair of [...node.collectives_forward, ...node.collectives_backward])
      pair[1] *= rounds;
  }
  await pipeline([textOf(root, 0)], createWriteStream(path));
}

function renamed(node: Node, from: string, to: string): Node {
  const children = node.children.map((child) => renamed(child, from, to));
  return { ...node, fqn: node.fqn.replace(from, to), children };
}
