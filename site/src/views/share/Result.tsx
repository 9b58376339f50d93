import { useEffect, useRef } from "preact/hooks";
import { Notice } from "../../components/Notice.tsx";
import type { PrivacyLevel } from "../../engine/api.ts";
import { usePromise } from "../../session/use-promise.ts";
import { Attachment } from "./Attachment.tsx";
import { Changes } from "./Changes.tsx";
import type { Bundle, Draft } from "./draft.ts";
import { Gist } from "./Gist.tsx";
import { Mapping } from "./Mapping.tsx";
import { Rescan } from "./Rescan.tsx";
import { Step } from "./Step.tsx";

interface Props {
  making: Promise<Bundle>;
  draft: Draft;
  levels: PrivacyLevel[];
}

export function Result({ making, draft, levels }: Props) {
  const { value: bundle, error, stale } = usePromise(making);

  // It is below the fold. Coming back to a finished one leaves the page at the report.
  const start = useRef<HTMLDivElement>(null);
  const wasAwaited = useRef(false);
  useEffect(() => {
    if (stale) wasAwaited.current = true;
    if (!wasAwaited.current) return;
    start.current?.focus({ preventScroll: true });
    start.current?.scrollIntoView({ block: stale ? "nearest" : "start" });
  }, [stale]);

  return (
    <div ref={start} class="share-result" tabIndex={-1}>
      {stale && (
        <p class="inline muted" role="status">
          <progress aria-label="Redacting" /> Redacting, then reading the result again…
        </p>
      )}
      {!stale && error && <Notice severity="error" text={error} />}
      {!stale && bundle && (
        <div class="share-columns">
          <Step number={3} title="Check the result">
            <Rescan redaction={bundle.redaction} levels={levels} />
            <Changes changes={bundle.redaction.changes} />
          </Step>
          <Step number={4} title="Send it">
            <Attachment bundle={bundle} onDropBulk={(dropBulk) => draft.redact({ dropBulk })} />
            <Gist bundle={bundle} />
            <Mapping bundle={bundle} />
          </Step>
        </div>
      )}
    </div>
  );
}
