import { Await } from "../../components/Await.tsx";
import { Switch } from "../../components/Button.tsx";
import { CompileLink } from "../../components/Compile.tsx";
import { Filter } from "../../components/Filter.tsx";
import { QuotedPlace } from "../../components/Frames.tsx";
import { Link } from "../../components/Links.tsx";
import { Prose, Term } from "../../components/Prose.tsx";
import type { GuardNode, Guards } from "../../engine/api.ts";
import { lineRange } from "../../links/link.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { formatSeconds, formatShown, plural } from "../../text/format.ts";
import { GuardTree } from "./GuardTree.tsx";

export function GuardDetail({ compileKey }: { compileKey: string }) {
  const { filter } = useNavigation().place;
  const whole = useQuery({ query: "guards", compile: compileKey });
  const filtered = useQuery({ query: "guards", compile: compileKey, filter });
  return (
    <Await result={whole}>
      {(guards) => (
        <>
          <Heading guards={guards} />
          {guards.artifact === null ? (
            <Prose in="p" class="placeholder" text="The log has no guards for this compile." />
          ) : (
            <Await result={filtered}>
              {(kept) => <Checks kept={kept} total={guards.checks} />}
            </Await>
          )}
        </>
      )}
    </Await>
  );
}

function Heading({ guards: { compile, artifact, checks, latency_seconds } }: { guards: Guards }) {
  return (
    <header class="guard-heading lines">
      <h1>
        <CompileLink compile={{ ...compile, seconds: null }} />
      </h1>
      {artifact !== null && (
        <p class="muted">
          Its <Term name="guard">guards</Term> make {plural(checks, "check")} on every call
          {latency_seconds === null
            ? "; the log does not say how long they take"
            : `, which PyTorch timed at ${formatSeconds(latency_seconds)}`}
          . <Link to={{ view: "artifacts", artifact }}>As logged</Link>
        </p>
      )}
    </header>
  );
}

function Checks({ kept: { compile, artifact, nodes }, total }: { kept: Guards; total: number }) {
  const { place, moveTo } = useNavigation();
  const here = { ...place, compile: compile.key };
  const unfolded = place.item === "all";
  const found = nodes.filter(({ kind }) => kind !== null).length;
  const selected = nodes.find(({ line }) => line === place.lines?.first);

  return (
    <>
      <Filter label="Search the checks" count={formatShown(place.filter ? found : total, total)}>
        <Switch on={unfolded} sets={{ compile: compile.key, item: unfolded ? undefined : "all" }}>
          Unfold all
        </Switch>
      </Filter>
      {nodes.length > 0 ? (
        <GuardTree
          key={[compile.key, unfolded, place.filter].join()}
          nodes={nodes}
          unfolded={unfolded || Boolean(place.filter)}
          selected={selected}
          onSelect={({ line }) => moveTo({ ...here, lines: lineRange(line) })}
        />
      ) : (
        <p class="placeholder">No check contains that.</p>
      )}
      {selected && artifact !== null && <Selected node={selected} artifact={artifact} />}
    </>
  );
}

/** A row has room for only the start of a check. */
function Selected({ node, artifact }: { node: GuardNode; artifact: string }) {
  const { kind, text, place, line } = node;
  return (
    <aside class="guard-selected below-list lines" aria-label="Selected guard" tabIndex={0}>
      <pre>
        {kind && <span class="guard-kind">{kind} </span>}
        {text}
      </pre>
      <div class="inline">
        <div class="grow">{place && <QuotedPlace frame={place} />}</div>
        <Link to={{ view: "artifacts", artifact, lines: lineRange(line) }}>
          Line {line} as logged
        </Link>
      </div>
    </aside>
  );
}
