import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Await } from "../../components/Await.tsx";
import { Button } from "../../components/Button.tsx";
import { Filter } from "../../components/Filter.tsx";
import { useShortcuts } from "../../components/use-shortcuts.ts";
import { LinkedText } from "../../editor/LinkedText.tsx";
import type { FxGraph, FxNode } from "../../engine/api.ts";
import { useNavigation } from "../../session/context.ts";
import { matcher } from "../../text/filter.ts";
import { formatCount, plural } from "../../text/format.ts";
import { Canvas } from "./Canvas.tsx";
import { NodeFacts } from "./NodeFacts.tsx";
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

  // As text, so that a new selection among the same open groups needs no new layout.
  const open = [...openAt(graph, place)].sort((one, other) => one - other).join();
  const scene = useMemo(() => sceneOf(graph, new Set(open.split(",").map(Number))), [graph, open]);
  const drawn = useDrawing(scene);

  const found = useMemo(() => {
    const matches = matcher(filter);
    return [...nodes.entries()].flatMap(([at, node]) =>
      !filter || matches(searchText(graph, node)) ? [at] : [],
    );
  }, [graph, nodes, filter]);

  /** What is open stays open, though it may be so only because of the last selection. */
  const select = (index: number | undefined) => {
    const node = nodes[index ?? -1];
    const next = { ...place, item: node?.name, lines: undefined };
    if (node) moveTo(withOpen(graph, next, openAt(graph, place)));
  };
  const toggle = (group: number) => moveTo(withToggled(graph, place, group));
  const next = () => select(found.find((at) => at > selected) ?? found[0]);
  const previous = () => select(found.findLast((at) => at < selected) ?? found.at(-1));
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
