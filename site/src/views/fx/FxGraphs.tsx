import "./Fx.css";
import { useMemo } from "preact/hooks";
import { type Answered, Await, withAnswer } from "../../components/Await.tsx";
import { Empty } from "../../components/Notice.tsx";
import { type Option, Select } from "../../components/Select.tsx";
import type { Artifact } from "../../engine/api.ts";
import { indexOfRow } from "../../links/link.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { Explorer } from "./Explorer.tsx";

const HOW_TO_RECORD =
  "`TORCH_TRACE` records every graph. In console output they need " +
  "`TORCH_LOGS=graph_code,aot_graphs,post_grad_graphs`.";

export const FxGraphs = withAnswer({ query: "artifacts" }, Choice);

function Choice({ answer: { artifacts } }: Answered<"artifacts">) {
  const { artifact, compile } = useNavigation().place;
  const graphs = useMemo(() => artifacts.filter(({ is_graph }) => is_graph), [artifacts]);
  const name = artifact ?? graphs.find((each) => !compile || each.compile === compile)?.name;
  if (name) return <Chosen name={name} graphs={graphs} />;
  const owner = graphs.length > 0 ? "compile" : "log";
  return <Empty text={`This ${owner} has no FX graph.`} notes={[HOW_TO_RECORD]} />;
}

function Chosen({ name, graphs }: { name: string; graphs: Artifact[] }) {
  const { place, goTo } = useNavigation();
  const result = useQuery({ query: "fx_graph", name, part: indexOfRow(place.row) });
  const options = useMemo(() => graphs.map((graph): Option => [graph.name]), [graphs]);
  const picker = (
    <Select
      label="Graph"
      value={result.value?.name ?? name}
      options={options}
      onChoose={(artifact) => goTo({ view: "graphs", artifact })}
      class="grow"
    />
  );

  return (
    <>
      {result.error !== undefined && <div class="toolbar">{picker}</div>}
      <Await result={result}>
        {(graph) => (
          <Explorer key={`${graph.name} ${graph.part}`} graph={graph}>
            {picker}
            {graph.parts.length > 1 && (
              <Select
                label="Subgraph"
                value={`${graph.part + 1}`}
                options={graph.parts.map((part, at) => [`${at + 1}`, part])}
                onChoose={(row) => goTo({ view: "graphs", artifact: graph.name, row })}
              />
            )}
          </Explorer>
        )}
      </Await>
    </>
  );
}
