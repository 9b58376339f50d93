import "./LineField.css";
import { useRef } from "preact/hooks";
import { useShortcuts } from "../components/use-shortcuts.ts";
import { formatLines, type LineRange, parseLines } from "../links/link.ts";

interface Props {
  lines: LineRange | undefined;
  count: number;
  onLines: (lines: LineRange | undefined) => void;
  onDone: () => void;
}

/** Shows the linked lines, and is the keyboard's way to choose them. */
export function LineField({ lines, count, onLines, onDone }: Props) {
  const input = useRef<HTMLInputElement>(null);
  useShortcuts({ ":": () => input.current?.select() });
  const shown = lines ? formatLines(lines) : "";

  function onKeyDown({ key }: KeyboardEvent) {
    if (key === "Enter") onLines(parseLines(input.current?.value ?? ""));
    if (key === "Enter" || key === "Escape") onDone();
  }

  return (
    <label
      class="line-field"
      title="A line, such as 12, or a range, such as 12-20. Or click and shift-click line numbers."
    >
      <span class="muted">Line</span>
      <input
        key={shown}
        ref={input}
        class="field"
        placeholder={`1-${count}`}
        defaultValue={shown}
        onKeyDown={onKeyDown}
      />
    </label>
  );
}
