import { formatCount } from "../text/format.ts";
import { indentJson } from "../text/indent-json.ts";
import { Found } from "./Found.tsx";

/** Wrapping more than this would hold the page up. */
const SHOWN_LENGTH = 100_000;
/** What stands before the JSON of a TORCH_TRACE record. */
export const RECORD_PREFIX = /^[^{\n]*:\d+\] (?=\{")/;

const indexIn = (text: string, phrase = "") => text.toLowerCase().indexOf(phrase.toLowerCase());

/** A line or a payload of the log, wrapped, with a TORCH_TRACE record's JSON indented. */
export function RecordText({ text, found }: { text: string; found?: string | undefined }) {
  const at = indexIn(text, found);
  const start = at < SHOWN_LENGTH / 2 ? 0 : at - SHOWN_LENGTH / 2;
  const shown = text.slice(start, start + SHOWN_LENGTH);
  const rest = text.length - start - shown.length;
  const prefix = RECORD_PREFIX.exec(shown)?.[0] ?? "";
  const json = shown.slice(prefix.length);
  // Indenting may break up the very phrase that was found.
  const indented = prefix ? indentJson(json) : json;
  const isWhole = indexIn(json, found) < 0 || indexIn(indented, found) >= 0;
  return (
    <pre>
      {start > 0 && <span class="muted">{`${formatCount(start)} characters, then …\n`}</span>}
      {prefix && (
        <span class="muted">
          <Found text={`${prefix}\n`} phrase={found} />
        </span>
      )}
      <Found text={isWhole ? indented : json} phrase={found} />
      {rest > 0 && <span class="muted">{`\n… and ${formatCount(rest)} more characters`}</span>}
    </pre>
  );
}
