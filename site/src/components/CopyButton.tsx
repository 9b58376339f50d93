import { useEffect, useState } from "preact/hooks";
import { Button } from "./Button.tsx";
import { Icon } from "./Icon.tsx";

const FEEDBACK_MS = 1500;
const ICONS = { idle: "copy", copied: "check", refused: "cross" } as const;

interface Props {
  label: string;
  /** A function, so that a large text is only built when it is wanted. */
  text: () => string | Promise<string>;
}

export function CopyButton({ label, text }: Props) {
  const [state, setState] = useState<keyof typeof ICONS>("idle");

  useEffect(() => {
    const timer = setTimeout(() => setState("idle"), FEEDBACK_MS);
    return () => clearTimeout(timer);
  }, [state]);

  async function copy() {
    try {
      // Safari allows the write only during the click, so it is given the promise of a text.
      const blob = Promise.resolve(text()).then((part) => new Blob([part], { type: "text/plain" }));
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
      setState("copied");
    } catch {
      setState("refused"); // Pages served over plain http have no clipboard.
    }
  }

  return (
    <Button aria-live="polite" onClick={() => void copy()}>
      <Icon name={ICONS[state]} label={state === "copied" ? "Copied" : undefined} />
      <span class="button-label">{state === "refused" ? "Not allowed" : label}</span>
    </Button>
  );
}
