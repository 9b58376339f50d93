import { Await } from "../../../components/Await.tsx";
import { Badge } from "../../../components/Badge.tsx";
import { Button } from "../../../components/Button.tsx";
import { Location } from "../../../components/Frames.tsx";
import { Ledger } from "../../../components/Ledger.tsx";
import { Prose } from "../../../components/Prose.tsx";
import { usePages } from "../../../components/use-pages.ts";
import type { ForcingLine, GraphRun } from "../../../engine/api.ts";
import { indexOfRow } from "../../../links/link.ts";
import { useLog, useNavigation, useQuery } from "../../../session/context.ts";
import { briefLocation, formatCount, plural } from "../../../text/format.ts";
import { withoutBackticks } from "../../../text/prose.ts";
import { COMPILES_ONLY } from "./place.ts";
import { RunDetail } from "./RunDetail.tsx";

/** Without a `line`, those of every line. */
export function Runs({ id, line }: { id: string; line: ForcingLine | undefined }) {
  const log = useLog();
  const { place, goTo } = useNavigation();
  const compiles_only = place.tab === COMPILES_ONLY;
  const request = { query: "lazy_graphs", forced_by: line && Number(id), compiles_only } as const;
  const pages = usePages(
    (page) => log.query({ ...request, process: place.process, ...page }),
    ({ runs }) => runs,
  );
  const chosen = useQuery({ ...request, from: indexOfRow(place.row), limit: 1 });
  const headings = (
    <>
      <span>Run</span>
      <span>Work</span>
      <span>Its graph</span>
      <span class="figure">Nodes</span>
    </>
  );
  return (
    <>
      <header class="ledger-heading lines">
        <div class="inline">
          <h1 class="grow">
            {line ? <Heading line={line} /> : "Every run, in the order of the log"}
          </h1>
          <Button
            aria-pressed={compiles_only}
            onClick={() =>
              goTo({
                ...place,
                item: id,
                row: undefined,
                tab: compiles_only ? undefined : COMPILES_ONLY,
              })
            }
          >
            Compiles only
          </Button>
        </div>
        {line && (
          <p class="muted">
            {line.place && (
              <>
                <Location frame={line.place} />
                {" · "}
              </>
            )}
            {plural(line.compiles, "compile")}
            {line.executions > 0 && `, ${plural(line.executions, "execution")}`}
            {line.graphs > 1 && `, ${formatCount(line.graphs)} different graphs`}
          </p>
        )}
      </header>
      <Await result={chosen}>
        {({ total, runs: [run] }) => (
          <>
            {total > 0 && (
              <Ledger
                label="Runs"
                headings={headings}
                total={total}
                pages={pages}
                resets={{ item: id }}
              >
                {(each) => <RunCells run={each} showsPlace={!line} />}
              </Ledger>
            )}
            {run ? (
              <RunDetail key={run.index} run={run} />
            ) : (
              <p class="placeholder">
                {total === 0 ? "Nothing was compiled here." : "The linked run is not here."}
              </p>
            )}
          </>
        )}
      </Await>
    </>
  );
}

function Heading({ line: { cause, is_cause_inferred } }: { line: ForcingLine }) {
  return (
    <>
      <Prose text={cause ? `Cause: ${cause}` : "Cause not logged"} />{" "}
      {is_cause_inferred && <span class="tag">inferred from the stack</span>}
    </>
  );
}

function RunCells({ run, showsPlace }: { run: GraphRun; showsPlace: boolean }) {
  const { index, place, is_compile, is_execution, is_unexpected, nodes } = run;
  const work = is_compile ? "compiled" : is_execution ? "executed" : "printed";
  return (
    <>
      <span class="muted number">{index}</span>
      <Badge tone={is_unexpected ? "error" : is_compile ? "warning" : "neutral"}>
        {is_unexpected ? "unexpected" : work}
      </Badge>
      <span class="clip">
        {showsPlace && place && <span class="mono muted">{briefLocation(place)} </span>}
        {novelty(run)}
      </span>
      <span class="figure muted">{nodes === null ? "–" : formatCount(nodes)}</span>
    </>
  );
}

function novelty({ difference, repeat_of, previous, is_compile, is_execution }: GraphRun): string {
  if (repeat_of !== null) return `the same as in run ${repeat_of}`;
  if (difference?.message) return withoutBackticks(difference.message);
  if (is_execution && !is_compile) return "its first execution";
  return previous === null ? "the first from this line" : `not that of run ${previous}`;
}
