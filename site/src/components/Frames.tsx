import "./Frames.css";
import { useState } from "preact/hooks";
import type { Frame, Summary } from "../engine/api.ts";
import { lineRange, type Place } from "../links/link.ts";
import { useLog, useNavigation } from "../session/context.ts";
import { facetsOf } from "../session/facets.ts";
import { briefLocation, fileAndLine, plural } from "../text/format.ts";
import { Badge } from "./Badge.tsx";
import { Each } from "./Batches.tsx";
import { Icon } from "./Icon.tsx";

/** In the file as the log dumped it, or else in the source view, which has none of PyTorch's. */
function placeOfFrame(
  { file, line, origin }: Frame,
  summary: Summary,
  process?: string,
): Place | null {
  if (line === null || !facetsOf(summary, process).includes("compiles")) return null;
  const lines = lineRange(line);
  const dumped = summary.dumped_files.find(
    (each) => each.file === file && each.process === (process ?? each.process),
  );
  if (dumped) return { view: "artifacts", artifact: dumped.artifact, lines };
  return origin === "torch" || file.startsWith("<") ? null : { view: "source", item: file, lines };
}

export function Location({ frame }: { frame: Frame }) {
  const { hrefTo, place } = useNavigation();
  const { file, short_file, line } = frame;
  const target = placeOfFrame(frame, useLog().summary, place.process);
  const href = target ? hrefTo(target) : undefined;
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

type StackFrame = Frame & { is_folded?: boolean; is_caller?: boolean };

/** Outermost first, as Python prints it. Frames that are not the user's own recede. */
export function Stack({ frames }: { frames: StackFrame[] }) {
  return (
    <Each items={runsOf(frames)} first={200} in="ol" class="stack">
      {(run) => (run[0]?.is_folded ? <Plumbing frames={run} /> : run.map(frameRow))}
    </Each>
  );
}

/** Folded frames that follow each other make one run, and any other frame a run of its own. */
function runsOf(frames: StackFrame[]): StackFrame[][] {
  const runs: StackFrame[][] = [];
  for (const frame of frames) {
    const last = runs.at(-1);
    if (frame.is_folded && last?.[0]?.is_folded) last.push(frame);
    else runs.push([frame]);
  }
  return runs;
}

function Plumbing({ frames }: { frames: StackFrame[] }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <li class="plumbing">
        <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
          <Icon name={open ? "down" : "right"} />
          {plural(frames.length, "frame")} of plumbing
        </button>
      </li>
      {open && frames.map(frameRow)}
    </>
  );
}

function frameRow(frame: StackFrame) {
  return (
    <li data-origin={frame.origin} data-caller={frame.is_caller} data-folded={frame.is_folded}>
      {frame.symbol === undefined ? <Location frame={frame} /> : <CppFrame frame={frame} />}
      {frame.code && <pre>{frame.code}</pre>}
    </li>
  );
}

/** Its short name opens to the whole symbol, which may fill several lines. */
export function CppFrame({ frame }: { frame: StackFrame }) {
  const [open, setOpen] = useState(false);
  const { file, line, symbol, is_caller } = frame;
  const hasFile = file !== "" && file !== "??";
  return (
    <div class="cpp-frame">
      <span class="tag">C++</span>
      <button
        type="button"
        class="mono"
        title="Show the whole symbol"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {frame.function ?? "unknown function"}
      </button>
      {is_caller && <Badge tone="warning">responsible</Badge>}
      {hasFile && <span class="muted mono">{briefLocation(frame)}</span>}
      {open && <pre>{[symbol, hasFile && fileAndLine(file, line)].filter(Boolean).join("\n")}</pre>}
    </div>
  );
}
