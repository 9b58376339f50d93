import type { Text } from "@codemirror/state";
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../components/Icon.tsx";
import { useShortcuts } from "../components/use-shortcuts.ts";
import { useTask } from "../session/use-promise.ts";
import { formatCount } from "../text/format.ts";
import type { Editor } from "./editor.ts";
import { findAll, MAX_MATCHES } from "./find.ts";

export function FindBar({ editor, text }: { editor: Editor; text: Text }) {
  const input = useRef<HTMLInputElement>(null);
  const [needle, setNeedle] = useState("");
  // How far the user has stepped from the first match that was in or below the view.
  const [steps, setSteps] = useState(0);

  const search = useCallback(
    async (signal: AbortSignal) => {
      const starts = await findAll(text, needle, signal);
      const top = starts.length > 0 ? editor.topOffset : 0;
      return {
        starts,
        nearest: Math.max(
          starts.findIndex((start) => start >= top),
          0,
        ),
      };
    },
    [editor, text, needle],
  );
  const { value, stale } = useTask(search);
  const { starts = [], nearest = 0 } = stale ? {} : (value ?? {});
  const index = (((nearest + steps) % starts.length) + starts.length) % starts.length;
  const current = starts[index];

  useLayoutEffect(() => {
    editor.markMatches(needle, current);
    if (current !== undefined) editor.revealOffset(current);
  }, [editor, needle, current, steps]);

  // The browser's own find sees only the lines that are drawn.
  const focus = () => input.current?.select();
  useShortcuts({ f: focus, "Mod+f": focus });

  function onKeyDown({ key, shiftKey }: KeyboardEvent) {
    if (key === "Enter") setSteps(steps + (shiftKey ? -1 : 1));
    if (key === "Escape") editor.focus();
  }

  function status(): string {
    if (needle === "") return "";
    if (stale) return "Finding…";
    if (starts.length === 0) return "No match";
    const more = starts.length === MAX_MATCHES ? "+" : "";
    return `${formatCount(index + 1)} of ${formatCount(starts.length)}${more}`;
  }

  return (
    <div class="find" role="search">
      <input
        ref={input}
        class="field"
        type="search"
        aria-label="Find"
        placeholder="Find"
        spellcheck={false}
        autocapitalize="off"
        value={needle}
        onInput={({ currentTarget }) => {
          setNeedle(currentTarget.value);
          setSteps(0);
        }}
        onKeyDown={onKeyDown}
      />
      {starts.length > 0 && (
        <>
          <button type="button" class="button square" onClick={() => setSteps(steps - 1)}>
            <Icon name="up" label="Previous match" />
          </button>
          <button type="button" class="button square" onClick={() => setSteps(steps + 1)}>
            <Icon name="down" label="Next match" />
          </button>
        </>
      )}
      <span class="muted number" role="status">
        {status()}
      </span>
    </div>
  );
}
