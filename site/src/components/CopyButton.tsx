import { useEffect, useState } from "preact/hooks";
import { Icon } from "./Icon.tsx";

const FEEDBACK_MS = 1500;
const ICONS = { idle: "copy", copied: "check", refused: "cross" } as const;

/** `text` is a function so that a large text is only built when it is wanted. */
export function CopyButton({ label, text }: { label: string; text: () => string }) {
  const [state, setState] = useState<keyof typeof ICONS>("idle");

  useEffect(() => {
    const timer = setTimeout(() => setState("idle"), FEEDBACK_MS);
    return () => clearTimeout(timer);
  }, [state]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text());
      setState("copied");
    } catch {
      setState("refused"); // Pages served over plain http have no clipboard.
    }
  }

  return (
    <button type="button" class="button" aria-live="polite" onClick={() => void copy()}>
      <Icon name={ICONS[state]} label={state === "copied" ? "Copied" : undefined} />
      <span class="button-label">{state === "refused" ? "Not allowed" : label}</span>
    </button>
  );
}
