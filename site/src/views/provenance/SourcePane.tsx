import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Location } from "../../components/Frames.tsx";
import type { Frame } from "../../engine/api.ts";

const ORIGINS: Frame["origin"][] = ["user", "library", "torch"];

interface Props {
  sources: Frame[];
  /** Indices into `sources`. */
  marked: number[];
  chosen: number | undefined;
  onSource: (index: number) => void;
}

/** The lines of source that the graphs quote, by file, the user's own first. */
export function SourcePane({ sources, marked, chosen, onSource }: Props) {
  const rows = useMemo(
    () =>
      sources
        .map((frame, index) => ({ frame, index }))
        .sort(({ frame: one }, { frame: other }) => compare(one, other)),
    [sources],
  );
  const first = rows.find(({ index }) =>
    chosen === undefined ? marked.includes(index) : index === chosen,
  );

  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const shown = chosen === undefined ? "[data-marked=true]" : "[aria-pressed=true]";
    list.current?.querySelector(shown)?.scrollIntoView({ block: "nearest" });
  }, [marked, chosen]);

  return (
    <section class="linked-text column" aria-label="Source">
      <header class="pane-heading">
        <h2>Source</h2>
        {first && <Location frame={first.frame} />}
      </header>
      <div ref={list} class="quoted-lines">
        {rows.length === 0 && <p class="placeholder">The graphs quote no source.</p>}
        {rows.map(({ frame, index }, at) => (
          <>
            {frame.file !== rows[at - 1]?.frame.file && (
              <h3 class="muted clip" title={frame.file}>
                {frame.short_file}
              </h3>
            )}
            <button
              type="button"
              aria-pressed={index === chosen}
              data-marked={marked.includes(index)}
              onClick={() => onSource(index)}
            >
              <span class="muted number">{frame.line}</span>
              <span>{frame.code}</span>
            </button>
          </>
        ))}
      </div>
    </section>
  );
}

function compare(one: Frame, other: Frame): number {
  return (
    ORIGINS.indexOf(one.origin) - ORIGINS.indexOf(other.origin) ||
    one.file.localeCompare(other.file) ||
    (one.line ?? 0) - (other.line ?? 0)
  );
}
