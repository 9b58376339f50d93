import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Await } from "../../components/Await.tsx";
import { Each } from "../../components/Batches.tsx";
import { Button } from "../../components/Button.tsx";
import { Filter } from "../../components/Filter.tsx";
import { QuotedPlace } from "../../components/Frames.tsx";
import { useShortcuts } from "../../components/use-shortcuts.ts";
import { LinkedText } from "../../editor/LinkedText.tsx";
import type { FxGraph, FxNode } from "../../engine/api.ts";
import { positionAt } from "../../links/positions.ts";
import { useNavigation } from "../../session/context.ts";
import { usePositionInLink } from "../../session/use-position-in-link.ts";
import { matcher } from "../../text/filter.ts";
import { formatCount, plural } from "../../text/format.ts";
import { Canvas } from "./Canvas.tsx";
import { openAt, selectedAt, withOpen, withToggled } from "./place.ts";
import { groupsAround, sceneOf } from "./scene.ts";
import { useDrawing } from "./use-drawing.ts";

/** One graph, drawn beside its text. `children` choose another. */
export function Explorer({ graph, children }: { graph: FxGraph; children: ComponentChildren }) {
  const navigation = useNavigation();
  const { moveTo } = navigation;
  const place = { ...navigation.place, view: "graphs", artifact: graph.name };
  const { filter } = place;
  const { nodes, groups } = graph;
  const selected = selectedAt(graph, place);
  usePositionInLink(selected);

  // As text, so that a new selection among the same open groups needs no new layout.
  const open = [...openAt(graph, place)].sort((one, other) => one - other).join();
  const scene = useMemo(() => sceneOf(graph, new Set(open.split(",").map(Number))), [graph, open]);
  const drawn = useDrawing(scene);

  const found = useMemo(() => {
    const matches = matcher(filter);
    const all = [...nodes.keys()];
    if (!filter) return all;
    // What is called so comes before what only shares a line of source with it.
    const tests: ((node: FxNode) => boolean)[] = [
      ({ name }) => name === filter.trim(),
      ({ name, op, parameter }) => matches([name, op, parameter].join(" ")),
      (node) => matches(searchText(graph, node)),
    ];
    return [
      ...new Set(tests.flatMap((passes) => all.filter((at) => nodes[at] && passes(nodes[at])))),
    ];
  }, [graph, nodes, filter]);

  /** What is open stays open, though it may be so only because of the last selection. */
  const select = (index: number | undefined) => {
    if (index === undefined || !nodes[index]) return;
    const next = { ...place, item: positionAt(index), lines: undefined };
    moveTo(withOpen(graph, next, openAt(graph, place)));
  };
  const toggle = (group: number) => moveTo(withToggled(graph, place, group));
  const position = found.indexOf(selected);
  const next = () => select(found[position + 1] ?? found[0]);
  const previous = () => select(found.at(Math.max(position, 0) - 1));
  useShortcuts({ j: next, k: previous });

  const linked = useMemo(() => [...new Set(nodes.map(({ line }) => line))], [nodes]);
  const marked = useMemo(() => (nodes[selected] ? [nodes[selected].line] : []), [nodes, selected]);
  const unfold = (how: string, changes = {}) =>
    moveTo({ ...place, ...changes, unfold: how, open: "" });
  const count = plural(nodes.length, "node");

  return (
    <div class="fx">
      <div class="fx-tools">
        <div class="toolbar">{children}</div>
        <Filter
          label="Find a node, op, module or source"
          count={filter ? `${formatCount(found.length)} of ${count}` : count}
          onEnter={next}
        >
          <Button onClick={() => unfold("all")}>Unfold all</Button>
          <Button onClick={() => unfold("none", { item: undefined, lines: undefined })}>
            Fold all
          </Button>
        </Filter>
      </div>
      <div class="fx-drawing" aria-busy={drawn.stale}>
        <Await result={drawn}>
          {({ scene: { shownAs }, scene, drawing }) => (
            <Canvas
              scene={scene}
              drawing={drawing}
              selected={selected < 0 ? undefined : groups.length + selected}
              centresSelection={Boolean(filter)}
              matching={new Set(filter ? found.map((at) => shownAs[at] ?? 0) : [])}
              onPress={(id) => (id < groups.length ? toggle(id) : select(id - groups.length))}
            />
          )}
        </Await>
      </div>
      <div class="fx-side">
        <LinkedText
          title="Text"
          artifact={graph.name}
          language="python"
          linked={linked}
          marked={marked}
          onLine={(line) => select(nodes.findIndex((node) => node.line === line))}
        />
        <NodeFacts graph={graph} selected={selected} onNode={select} onFold={toggle} />
      </div>
    </div>
  );
}

function searchText(graph: FxGraph, { name, op, parameter, shape, place, group }: FxNode): string {
  const labels = groupsAround(graph, group).map((at) => graph.groups[at]?.label);
  return [name, op, parameter, shape, place?.code, ...labels].join(" ");
}

interface FactsProps {
  graph: FxGraph;
  selected: number;
  onNode: (index: number) => void;
  onFold: (group: number) => void;
}

function NodeFacts({ graph, selected, onNode, onFold }: FactsProps) {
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
