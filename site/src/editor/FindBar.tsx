import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../components/Button.tsx";
import { Icon } from "../components/Icon.tsx";
import { useShortcuts } from "../components/use-shortcuts.ts";
import { useTask } from "../session/use-promise.ts";
import { formatCount } from "../text/format.ts";
import type { TextDocument } from "./document.ts";
import type { Editor } from "./editor.ts";
import { findAll, MAX_MATCHES } from "./find.ts";

export function FindBar({ editor, document }: { editor: Editor; document: TextDocument }) {
  const input = useRef<HTMLInputElement>(null);
  const [needle, setNeedle] = useState("");
  // How far the user has stepped from the first match that was in or below the view.
  const [steps, setSteps] = useState(0);

  const search = useCallback(
    async (signal: AbortSignal) => {
      const matches = await findAll(document, needle, signal);
      const top = matches.length > 0 ? editor.topOffset : 0;
      return {
        matches,
        nearest: Math.max(
          matches.findIndex(({ from }) => from >= top),
          0,
        ),
      };
    },
    [editor, document, needle],
  );
  const { value, stale } = useTask(search);
  const { matches = [], nearest = 0 } = stale ? {} : (value ?? {});
  const index = (((nearest + steps) % matches.length) + matches.length) % matches.length;
  const current = matches[index];

  const wasUsed = useRef(false);
  useLayoutEffect(() => {
    // Until then, the marks may be those of a search of the whole log.
    if (!(wasUsed.current ||= needle !== "")) return;
    editor.markMatches(needle, current);
    if (current) editor.revealOffset(current.from);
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
    if (matches.length === 0) return "No match";
    const more = matches.length === MAX_MATCHES ? "+" : "";
    return `${formatCount(index + 1)} of ${formatCount(matches.length)}${more}`;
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
      {matches.length > 0 && (
        <>
          <Button class="square" onClick={() => setSteps(steps - 1)}>
            <Icon name="up" label="Previous match" />
          </Button>
          <Button class="square" onClick={() => setSteps(steps + 1)}>
            <Icon name="down" label="Next match" />
          </Button>
        </>
      )}
      <span class="muted number" role="status">
        {status()}
      </span>
    </div>
  );
}
