import { Await } from "../../components/Await.tsx";
import { Badge } from "../../components/Badge.tsx";
import { CompileChip } from "../../components/Compile.tsx";
import { Link } from "../../components/Links.tsx";
import { List } from "../../components/List.tsx";
import { Split } from "../../components/Split.tsx";
import type { Answer, StagePair } from "../../engine/api.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { TextChanges } from "./TextChanges.tsx";
import { useSides } from "./sides.ts";

/** Two compiles stage by stage, or one compile pass by pass. Opens at the first that differs. */
export function Stages({ compile }: { compile: string }) {
  const { was, artifact, raw } = useNavigation().place;
  const { sides, home } = useSides();
  const here = { ...home, was, compile, raw };
  return (
    <Await result={useQuery({ query: "compile_diff", ...sides, was, now: compile })}>
      {(answer) => {
        const { stages } = answer;
        const chosen =
          stages.find(({ now }) => now === artifact) ?? stages.find(({ differs }) => differs);
        const list = (
          <>
            <Heading {...answer} />
            <List
              label="Stages"
              rows={stages}
              rowHeight={26}
              selected={chosen ? stages.indexOf(chosen) : -1}
              placeOf={({ was, now }) => (was && now ? { ...here, artifact: now } : null)}
            >
              {(stage) => <StageRow {...stage} />}
            </List>
          </>
        );
        return (
          <Split
            view="compare"
            label="stages"
            list={list}
            chosen={artifact !== undefined}
            back={here}
          >
            {chosen?.was && chosen.now ? (
              <TextChanges was={chosen.was} now={chosen.now} />
            ) : (
              <p class="placeholder">
                {stages.length > 0 ? "Nothing differs." : "The log has nothing to compare here."}
              </p>
            )}
          </Split>
        );
      }}
    </Await>
  );
}

function Heading({ was, now }: Answer<"compile_diff">) {
  const { home } = useSides();
  return (
    <header class="stages-heading lines">
      <Link to={home}>All changes</Link>
      <h1>{now.title}</h1>
      <p class="inline">
        {was ? <CompileChip compile={was} /> : "The passes of"}
        {was && "→"}
        <CompileChip compile={now} />
      </p>
    </header>
  );
}

function StageRow({ name, was, differs }: StagePair) {
  return (
    <>
      <span class={differs === null ? "clip grow muted" : "clip grow"} title={name}>
        {name}
      </span>
      {differs && <Badge tone="warning">differs</Badge>}
      {differs === false && <span class="muted">same</span>}
      {differs === null && <span class="muted">{was ? "first only" : "second only"}</span>}
    </>
  );
}
