import { useMemo } from "preact/hooks";
import { LinkedText } from "../../editor/LinkedText.tsx";
import type { Stage, Strand, TracedOutput } from "../../engine/api.ts";
import { useNavigation } from "../../session/context.ts";
import { placeOfSpot, spotAt } from "./place.ts";
import { SourcePane } from "./SourcePane.tsx";
import { merge } from "./strands.ts";

/** The four stages, from the user's source to the generated code. */
export function Panes({ traced, marked }: { traced: TracedOutput; marked: Strand }) {
  const { place, moveTo } = useNavigation();
  const linked = useMemo(() => merge(traced.strands), [traced]);
  const choose = (stage: Stage) => (at: number) =>
    moveTo({ ...placeOfSpot(traced.code, { stage, at }), filter: place.filter });
  const spot = spotAt(place);
  const chosenIn = (stage: Stage) => (spot?.stage === stage ? spot.at : undefined);

  function pane(stage: Exclude<Stage, "source">, title: string, option: string) {
    const artifact = traced[stage];
    return artifact ? (
      <LinkedText
        title={title}
        artifact={artifact}
        language={stage === "code" ? traced.language : "python"}
        linked={linked[stage]}
        marked={marked[stage]}
        chosen={chosenIn(stage)}
        onLine={choose(stage)}
      />
    ) : (
      <p class="placeholder">
        <span>
          The {title.toLowerCase()} was not logged. <code>TORCH_TRACE</code> records it, as does{" "}
          <code>TORCH_LOGS={option}</code>.
        </span>
      </p>
    );
  }

  return (
    <div class="panes">
      <SourcePane
        sources={traced.sources}
        marked={marked.source}
        chosen={chosenIn("source")}
        onSource={choose("source")}
      />
      {pane("pre_grad", "Pre-grad graph", "graph_code")}
      {pane("post_grad", "Post-grad graph", "post_grad_graphs")}
      {pane("code", "Generated code", "output_code")}
    </div>
  );
}
