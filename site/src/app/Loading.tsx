import "./Landing.css";
import { Button } from "../components/Button.tsx";
import { useShortcuts } from "../components/use-shortcuts.ts";
import type { Progress } from "../engine/protocol.ts";
import { dismiss } from "../session/session.ts";
import { type Store, useStore } from "../store.ts";
import { formatBytes } from "../text/format.ts";

export function Loading({ progress }: { progress: Progress }) {
  useShortcuts({ Escape: dismiss });
  return (
    <main class="landing pending">
      <div class="lines">
        <h1 class="clip">Reading {progress.name}</h1>
        <ProgressBar {...progress} />
        <div class="inline">
          <span class="muted number grow">{amount(progress)}</span>
          <Button aria-keyshortcuts="Escape" onClick={dismiss}>
            Cancel
          </Button>
        </div>
      </div>
    </main>
  );
}

/** Above the views of a log's beginning. */
export function StillReading({ reading }: { reading: Store<Progress> }) {
  const progress = useStore(reading);
  return (
    <div class="toolbar still-reading">
      <p class="grow" role="status">
        <strong>Still reading.</strong> This is the log's beginning, and the rest will fill in.
      </p>
      <span class="muted number">{amount(progress)}</span>
      <ProgressBar {...progress} />
    </div>
  );
}

export function ProgressBar({ bytes, total }: Progress) {
  return (
    <progress aria-label="Share of the log read" {...(total && { value: bytes, max: total })} />
  );
}

function amount({ bytes, total }: Progress): string {
  return formatBytes(bytes) + (total === null ? "" : ` of ${formatBytes(total)}`);
}
