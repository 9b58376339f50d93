import "./Palette.css";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useLog, useNavigation, useQuery } from "../../session/context.ts";
import { viewsOf } from "../../views/registry.ts";
import {
  type Destination,
  functionsOf,
  ranked,
  toArtifact,
  toCompile,
  toFile,
} from "./destinations.ts";

const MOST_ROWS = 60;

export function Palette({ onClose }: { onClose: () => void }) {
  const { goTo } = useNavigation();
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  const [typed, setTyped] = useState("");
  const [selected, setSelected] = useState(0);
  const all = useDestinations();
  const rows = useMemo(() => ranked(all, typed, MOST_ROWS), [all, typed]);

  useLayoutEffect(() => dialog.current?.showModal(), []);
  useLayoutEffect(() => {
    dialog.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }, [selected, rows]);

  function open(destination: Destination | undefined) {
    dialog.current?.close();
    if (destination) goTo(destination.place);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (event.key === "Enter") open(rows[selected]);
    else if (event.key === "ArrowDown") setSelected((selected + 1) % rows.length);
    else if (event.key === "ArrowUp") setSelected((selected + rows.length - 1) % rows.length);
    else return;
    event.preventDefault();
  }

  return (
    <dialog ref={dialog} class="palette" aria-label="Go to" closedby="any" onClose={onClose}>
      <input
        class="field"
        type="text"
        role="combobox"
        aria-label="Go to"
        aria-expanded
        aria-controls={id}
        aria-activedescendant={`${id}-${selected}`}
        placeholder="A function, compile id, file:line, artifact or view"
        spellcheck={false}
        autocapitalize="off"
        value={typed}
        onInput={({ currentTarget }) => {
          setTyped(currentTarget.value);
          setSelected(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div id={id} role="listbox" aria-label="Places">
        {rows.map((row, index) => (
          <div
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === selected}
            onClick={() => open(row)}
          >
            <span class="palette-kind muted">{row.kind}</span>
            <span class="clip">{row.name}</span>
            <span class="clip grow muted">{row.note}</span>
          </div>
        ))}
      </div>
    </dialog>
  );
}

/** What a log cannot list, as a digest cannot its artifacts, is simply not offered. */
function useDestinations(): Destination[] {
  const log = useLog();
  const { summary } = log;
  const compiles = useQuery({ query: "compiles" }).value?.compiles;
  const files = useQuery({ query: "source_files" }).value?.files;
  const artifacts = useQuery({ query: "artifacts" }).value?.artifacts;
  return useMemo(() => {
    const views = viewsOf(summary);
    const all = [
      ...views.map(({ name, title }): Destination => ({
        kind: "View",
        name: title,
        note: "",
        place: log.entrance(name, {}),
      })),
      ...functionsOf(compiles ?? []),
      ...(compiles ?? []).map(toCompile),
      ...(files ?? []).map(toFile),
      ...(artifacts ?? []).map(toArtifact),
    ];
    return all.filter(({ place }) => views.some(({ name }) => name === place.view));
  }, [log, summary, compiles, files, artifacts]);
}
