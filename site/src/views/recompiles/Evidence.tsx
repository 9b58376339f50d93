import { Each } from "../../components/Batches.tsx";
import { Facts } from "../../components/Facts.tsx";
import { Fold } from "../../components/Fold.tsx";
import { QuotedPlace } from "../../components/Frames.tsx";
import { Prose } from "../../components/Prose.tsx";
import type { Cause, CompileRef, Recompile } from "../../engine/api.ts";
import { useNavigation } from "../../session/context.ts";
import { formatCount } from "../../text/format.ts";

const IDS_NAMED = 4;

interface Props {
  compile: CompileRef;
  recompile: Recompile | undefined;
}

/** All that the log says about why one compile happened. */
export function Evidence({ compile, recompile }: Props) {
  const { hrefTo } = useNavigation();
  const causes = recompile?.causes.toSorted((a, b) => Number(b.primary) - Number(a.primary)) ?? [];
  return (
    <div class="lines evidence">
      <p class="links">
        <a href={hrefTo({ view: "compiles", compile: compile.key })}>This compile</a>
        <a href={hrefTo({ view: "guards", compile: compile.key })}>Its guards</a>
        {recompile?.artifact && (
          <a href={hrefTo({ view: "artifacts", artifact: recompile.artifact })}>
            PyTorch's reasons, as logged
          </a>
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
        <p class="muted">
          <Prose text="The log gives no reason; this was worked out by comparing guards." />
        </p>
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
