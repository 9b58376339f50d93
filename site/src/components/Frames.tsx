import "./Frames.css";
import type { Frame } from "../engine/api.ts";
import { fileAndLine } from "../text/format.ts";
import { Batches } from "./Batches.tsx";

export function Location({ frame }: { frame: Frame }) {
  return (
    <span class="location">
      <span class="mono" title={frame.file}>
        {fileAndLine(frame.short_file, frame.line)}
      </span>
      {frame.function && (
        <span class="muted">
          {" in "}
          <span class="mono">{frame.function}</span>
        </span>
      )}
    </span>
  );
}

/** A place, with its line of code where the log quotes it. */
export function SourceLine({ frame }: { frame: Frame }) {
  return (
    <div class="source-line">
      <Location frame={frame} />
      {frame.code && <pre>{frame.code}</pre>}
    </div>
  );
}

/** Outermost first, as Python prints it. Frames that are not the user's own recede. */
export function Stack({ frames }: { frames: Frame[] }) {
  return (
    <Batches items={frames} first={200}>
      {(shown) => (
        <ol class="stack">
          {shown.map((frame) => (
            <li data-origin={frame.origin}>
              <Location frame={frame} />
              {frame.code && <pre>{frame.code}</pre>}
            </li>
          ))}
        </ol>
      )}
    </Batches>
  );
}
