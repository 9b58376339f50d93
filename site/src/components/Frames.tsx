import "./Frames.css";
import type { Frame } from "../engine/api.ts";
import { lineRange } from "../links/link.ts";
import { useNavigation } from "../session/context.ts";
import { fileAndLine } from "../text/format.ts";
import { Batches } from "./Batches.tsx";

/** Links to the source view, except in PyTorch's own files and in ones such as `<string>`. */
export function Location({ frame }: { frame: Frame }) {
  const { hrefTo } = useNavigation();
  const { file, short_file, line, origin } = frame;
  const href =
    origin === "torch" || line === null || file.startsWith("<")
      ? undefined
      : hrefTo({ view: "source", item: file, lines: lineRange(line, line) });
  return (
    <span class="location">
      <a class="mono" title={file} href={href}>
        {fileAndLine(short_file, line)}
      </a>
      {frame.function && (
        <span class="muted">
          {" in "}
          <span class="mono">{frame.function}</span>
        </span>
      )}
    </span>
  );
}

/** Like SourceLine, in the room of one line. */
export function QuotedPlace({ frame }: { frame: Frame }) {
  return (
    <p class="quoted-place">
      <Location frame={frame} />
      {frame.code && <code class="clip">{frame.code}</code>}
    </p>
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
