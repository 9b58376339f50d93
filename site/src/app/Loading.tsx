import "./Landing.css";
import { useShortcuts } from "../components/use-shortcuts.ts";
import type { Progress } from "../engine/protocol.ts";
import { dismiss } from "../session/session.ts";
import { formatBytes } from "../text/format.ts";

export function Loading({ progress: { name, bytes, total } }: { progress: Progress }) {
  useShortcuts({ Escape: dismiss });
  return (
    <main class="landing pending">
      <div class="lines">
        <h1 class="clip">Reading {name}</h1>
        <progress aria-label="Share of the log read" {...(total && { value: bytes, max: total })} />
        <div class="inline">
          <span class="muted number grow">
            {formatBytes(bytes)}
            {total !== null && ` of ${formatBytes(total)}`}
          </span>
          <button type="button" class="button" aria-keyshortcuts="Escape" onClick={dismiss}>
            Cancel
          </button>
        </div>
      </div>
    </main>
  );
}
