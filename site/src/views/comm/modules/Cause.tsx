import { Prose } from "../../../components/Prose.tsx";
import type { CollectiveCause, Operation } from "../../../engine/api.ts";
import { briefPlacements, collectiveName } from "../../../text/collectives.ts";

/** A collective, and what probably led to it. */
export function Cause({ cause, when }: { cause: CollectiveCause; when?: string }) {
  const { collective, message, operation } = cause;
  return (
    <>
      <p class="inline">
        <b class="mono" title={collective}>
          {collectiveName(collective)}
        </b>
        {when && <span class="muted">{when}</span>}
        <span>{changeOf(cause)}</span>
        <Inferred />
      </p>
      <Prose in="p" text={message} />
      {operation && (
        <p class="mono muted">
          {operation.name} {operandsOf(operation)}
        </p>
      )}
    </>
  );
}

export function Inferred() {
  return (
    <span class="tag" title="The dump does not record causes. This is from the operations nearby.">
      inferred
    </span>
  );
}

export function changeOf({ from, to }: CollectiveCause): string {
  return from || to ? briefPlacements(`${from ?? "?"} → ${to ?? "?"}`) : "";
}

export function operandsOf({ operands }: Operation): string {
  return operands
    .map(({ sizes, placements }) => `[${sizes.join(", ")}] ${briefPlacements(placements)}`)
    .join(" · ");
}
