import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

const DETAIL = "[data-chosen=true] > .split-detail";
/** What the keys should scroll, by preference. */
const READABLE = [
  `${DETAIL} :is(.page, .cm-content)`,
  `${DETAIL} [tabindex='0']`,
  ".list, .log-scroller",
  ".page, .cm-content, [tabindex='0']",
];
const GIVEN = "data-given-focus";

/** Puts the focus in each new view, and back there when what had it is gone. */
export function useReadingFocus(main: RefObject<HTMLElement | null>, log: object, view: string) {
  useLayoutEffect(() => {
    const element = main.current;
    if (!element) return undefined;
    // A view comes in parts, so the choice is made anew until the reader acts. A menu of the top
    // bar, which arrow keys are stepping through, keeps the focus.
    let isDue = !document.activeElement?.matches("select, main input");
    const settle = () => {
      // In a notebook, the page is a frame that must not take the focus from the cell.
      if (window !== top && !document.hasFocus()) return;
      if (!isDue && document.activeElement !== document.body) return;
      const target = READABLE.flatMap((each) => [
        ...element.querySelectorAll<HTMLElement>(each),
      ]).find(({ offsetParent }) => offsetParent);
      if (target && target !== document.activeElement) giveFocus(target);
    };
    settle();
    const observer = new MutationObserver(settle);
    observer.observe(element, { childList: true, subtree: true });

    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const leaveAlone = ({ type, target }: Event) => {
      isDue &&= type === "focusin" && target instanceof Element && target.hasAttribute(GIVEN);
    };
    for (const type of ["focusin", "keydown", "pointerdown"])
      addEventListener(type, leaveAlone, options);
    return () => {
      observer.disconnect();
      listening.abort();
    };
  }, [main, log, view]);
}

/** The reader did not put it there, so it gets no ring. */
function giveFocus(target: HTMLElement): void {
  target.toggleAttribute(GIVEN, true);
  target.addEventListener("blur", () => target.removeAttribute(GIVEN), { once: true });
  target.focus({ preventScroll: true });
}
