import { useLayoutEffect } from "preact/hooks";

/** Binds keys for as long as the component is shown. `Mod+f` is Ctrl or Command with F. */
export function useShortcuts(actions: Partial<Record<string, () => void>>): void {
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      const modified = event.ctrlKey || event.metaKey;
      const action = actions[modified ? `Mod+${event.key}` : event.key];
      if (!action || event.altKey || event.defaultPrevented) return;
      if (!modified && isTyping(event.target)) return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
}

function isTyping(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest("input, select, textarea, dialog") !== null;
}
