import { formatCount } from "../text/format.ts";
import { indentJson } from "../text/indent-json.ts";

/** Wrapping more than this would hold the page up. */
const SHOWN_LENGTH = 100_000;
/** What stands before the JSON of a TORCH_TRACE record. */
export const RECORD_PREFIX = /^[^{\n]*:\d+\] (?=\{")/;

/** A line or a payload of the log, wrapped, with a TORCH_TRACE record's JSON indented. */
export function RecordText({ text }: { text: string }) {
  const shown = text.slice(0, SHOWN_LENGTH);
  const prefix = RECORD_PREFIX.exec(shown)?.[0];
  return (
    <pre>
      {prefix && <span class="muted">{`${prefix}\n`}</span>}
      {prefix ? indentJson(shown.slice(prefix.length)) : shown}
      {shown !== text && (
        <span class="muted">{`\n… and ${formatCount(text.length - shown.length)} more characters`}</span>
      )}
    </pre>
  );
}
