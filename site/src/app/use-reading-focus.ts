import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

/** What the keys should scroll, by preference. */
const READABLE = [
  "[data-chosen=true] > .split-detail :is(.page, .cm-content)",
  ".list, .log-scroller",
  ".page, .cm-content, [tabindex='0']",
];

/** Puts the focus in each new view, and back there when what had it is gone. */
export function useReadingFocus(main: RefObject<HTMLElement | null>, log: object, view: string) {
  useLayoutEffect(() => {
    const element = main.current;
    if (!element) return undefined;
    // A menu of the top bar, which arrow keys are stepping through, keeps it.
    let isDue = !(document.activeElement instanceof HTMLSelectElement);
    const settle = () => {
      // In a notebook, the page is a frame that must not take the focus from the cell.
      if (window !== top && !document.hasFocus()) return;
      const { activeElement, body } = document;
      isDue &&= !element.contains(activeElement);
      if (!isDue && activeElement !== body) return;
      const candidates = READABLE.flatMap((each) => [
        ...element.querySelectorAll<HTMLElement>(each),
      ]);
      const target = candidates.find(({ offsetParent }) => offsetParent);
      // The reader did not put it there, so it gets no ring.
      target?.toggleAttribute("data-given-focus", true);
      target?.addEventListener("blur", () => target.removeAttribute("data-given-focus"), {
        once: true,
      });
      target?.focus({ preventScroll: true });
    };
    settle();
    const observer = new MutationObserver(settle);
    observer.observe(element, { childList: true, subtree: true });
    const listening = new AbortController();
    const options = { signal: listening.signal };
    // Whoever has moved on before the view came is left there.
    addEventListener("focusin", () => (isDue = false), options);
    return () => {
      observer.disconnect();
      listening.abort();
    };
  }, [main, log, view]);
}
