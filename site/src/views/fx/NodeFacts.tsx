import { Each } from "../../components/Batches.tsx";
import { QuotedPlace } from "../../components/Frames.tsx";
import type { FxGraph } from "../../engine/api.ts";
import { groupsAround } from "./scene.ts";

interface Props {
  graph: FxGraph;
  selected: number;
  onNode: (index: number) => void;
  onFold: (group: number) => void;
}

export function NodeFacts({ graph, selected, onNode, onFold }: Props) {
  const { nodes, groups } = graph;
  const node = nodes[selected];
  if (!node) {
    return (
      <section class="fx-node muted" aria-label="Selected node">
        Choose a node or a line of the text. Press a group to fold or unfold it, drag to pan, and
        hold Ctrl to zoom with the wheel. Modules are inferred from the parameters that nodes read.
      </section>
    );
  }
  const users = [...nodes.keys()].filter((at) => nodes[at]?.inputs.includes(selected));
  const module = groupsAround(graph, node.group).findLast((at) => groups[at]?.kind === "module");
  const links = (label: string, indices: number[]) =>
    indices.length > 0 && (
      <div class="inline">
        <span class="muted">{label}</span>
        <Each items={indices} first={12}>
          {(at) => (
            <button type="button" class="text-button mono clip" onClick={() => onNode(at)}>
              {nodes[at]?.parameter ?? nodes[at]?.name}
            </button>
          )}
        </Each>
      </div>
    );

  return (
    <section class="fx-node" aria-label="Selected node" tabIndex={0}>
      <h2 class="mono">{node.parameter ?? node.name}</h2>
      <p class="mono muted">{[node.op, node.type].filter(Boolean).join(" → ")}</p>
      {node.place && <QuotedPlace frame={node.place} />}
      {module !== undefined && (
        <p class="inline">
          <span class="muted">In</span>
          <span class="mono">{groups[module]?.label}</span>
          <button type="button" class="text-button" onClick={() => onFold(module)}>
            Fold
          </button>
        </p>
      )}
      {links("Reads", node.inputs)}
      {links("Read by", users)}
    </section>
  );
}
