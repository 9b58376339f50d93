import { Await } from "../../components/Await.tsx";
import { Batches, Each } from "../../components/Batches.tsx";
import { CompileChip } from "../../components/Compile.tsx";
import { Cost, mostSeconds } from "../../components/Cost.tsx";
import { Location, QuotedPlace } from "../../components/Frames.tsx";
import { Icon } from "../../components/Icon.tsx";
import { Link } from "../../components/Links.tsx";
import { Facts, Fold } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import { useReveal } from "../../components/use-reveal.ts";
import type { Cause, CompileRef, Frame, FunctionHistory, Recompile } from "../../engine/api.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { formatCount, plural } from "../../text/format.ts";
import { leadingCause } from "./leading-cause.ts";

const FIRST_BATCH = 40;

interface Entry {
  compile: CompileRef;
  /** Missing for a function's first compile. */
  recompile: Recompile | undefined;
}

interface Props {
  /** The id of the cause or function that these belong to. */
  item: string;
  history: FunctionHistory["history"];
  /** The place that the page has shown already. */
  said?: Frame | null;
}

/** A line for each compile, with the user's lines where they change. The link's one is open. */
export function History(props: Props) {
  const { place } = useNavigation();
  const linked = props.history.findIndex(({ compile }) => compile.key === place.compile);
  return (
    <Batches items={props.history} first={Math.max(FIRST_BATCH, linked + 1)}>
      {(shown) => <Lines {...props} count={shown.length} linked={linked} />}
    </Batches>
  );
}

function Lines({ item, history, said, count, linked }: Props & { count: number; linked: number }) {
  const shown = history.slice(0, count);
  const only = shown.flatMap(({ recompile }) => recompile ?? []);
  const result = useQuery({ query: "recompiles", only });
  const most = mostSeconds(history.map(({ compile }) => compile));
  const severalFunctions = history.some(
    ({ compile }) => compile.title !== history[0]?.compile.title,
  );

  return (
    <Await result={result}>
      {({ recompiles }) => (
        <ol class="history">
          {shown.map(({ compile, recompile: index }, at) => {
            const recompile = recompiles[only.indexOf(index ?? -1)];
            const before = recompiles[only.indexOf(shown[at - 1]?.recompile ?? -1)];
            if (index !== null && !recompile) return null; // Its batch is still on the way.
            const guarded = leadingCause(recompile)?.place;
            const placeBefore = before ? leadingCause(before)?.place : said;
            return (
              <Line
                key={compile.key}
                {...{ item, compile, recompile, most }}
                open={at === linked}
                named={severalFunctions}
                guardPlace={guarded?.origin === "user" ? ifMoved(guarded, placeBefore) : null}
                callSite={ifMoved(recompile?.call_site, before ? before.call_site : said)}
              />
            );
          })}
        </ol>
      )}
    </Await>
  );
}

interface LineProps extends Entry {
  item: string;
  open: boolean;
  most: number;
  named: boolean;
  guardPlace: Frame | null;
  callSite: Frame | null;
}

function Line({ item, compile, recompile, open, most, named, guardPlace, callSite }: LineProps) {
  const { place, moveTo } = useNavigation();
  const line = useReveal<HTMLLIElement>(open);
  const others = (recompile?.causes.length ?? 0) - 1;
  const toggle = () => moveTo({ ...place, item, compile: open ? undefined : compile.key });

  return (
    <li ref={line}>
      <button type="button" aria-expanded={open} onClick={toggle}>
        <Icon name={open ? "down" : "right"} />
        <CompileChip compile={compile} />
        <span class="grow">
          {named && <span class="muted">{compile.title}: </span>}
          <Change recompile={recompile} />
          {others > 0 && <span class="muted"> and {plural(others, "other change")}</span>}
        </span>
        <Cost seconds={compile.seconds} most={most} />
      </button>
      <div class="history-body">
        {open ? (
          <Evidence compile={compile} recompile={recompile} />
        ) : (
          <>
            {guardPlace && <QuotedPlace frame={guardPlace} />}
            {callSite && (
              <p>
                <span class="muted">Called from </span>
                <Location frame={callSite} />
              </p>
            )}
          </>
        )}
      </div>
    </li>
  );
}

function Change({ recompile }: Pick<Entry, "recompile">) {
  const cause = leadingCause(recompile);
  if (cause) return <Prose text={cause.message} />;
  return <span class="muted">{recompile ? "The log gives no reason" : "First compile"}</span>;
}

function ifMoved(frame: Frame | null | undefined, before: Frame | null | undefined): Frame | null {
  return frame && (frame.file !== before?.file || frame.line !== before.line) ? frame : null;
}

const IDS_NAMED = 4;

interface EvidenceProps {
  compile: CompileRef;
  recompile: Recompile | undefined;
}

/** All that the log says about why one compile happened. */
function Evidence({ compile, recompile }: EvidenceProps) {
  const causes = recompile?.causes.toSorted((a, b) => Number(b.primary) - Number(a.primary)) ?? [];
  return (
    <div class="lines evidence">
      <p class="links">
        <Link to={{ view: "compiles", compile: compile.key }}>This compile</Link>
        <Link to={{ view: "guards", compile: compile.key }}>Its guards</Link>
        {recompile?.artifact && (
          <Link to={{ view: "artifacts", artifact: recompile.artifact }}>
            PyTorch's reasons, as logged
          </Link>
        )}
      </p>
      {recompile?.call_site && (
        <Facts facts={[["Called from", <QuotedPlace frame={recompile.call_site} />]]} />
      )}
      <Each items={causes} first={4}>
        {(cause) => <CauseEvidence cause={cause} />}
      </Each>
    </div>
  );
}

function CauseEvidence({ cause }: { cause: Cause }) {
  const { message, source, expression, inferred, place, guard, earlier_ids } = cause;
  return (
    <div class="cause lines">
      <p>
        <Prose text={message} />
        {earlier_ids.length > 0 && <span class="muted"> · ruled out {listIds(earlier_ids)}</span>}
      </p>
      {expression && (
        <p class="muted">
          <code>{source}</code> comes from <code>{expression}</code>.
        </p>
      )}
      {inferred && (
        <Prose
          in="p"
          class="muted"
          text="The log gives no reason; this was worked out by comparing guards."
        />
      )}
      {place && <QuotedPlace frame={place} />}
      {guard && (
        <Fold title={<span class="muted">PyTorch's guard text</span>}>
          <pre class="quoted" tabIndex={0}>
            {guard}
          </pre>
        </Fold>
      )}
    </div>
  );
}

function listIds(ids: string[]): string {
  const named = ids.slice(0, IDS_NAMED).map((id) => `[${id}]`);
  const left = ids.length - named.length;
  return named.join(" ") + (left > 0 ? ` and ${formatCount(left)} more` : "");
}
