import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** Rows have only estimated heights until they have been drawn. */
const SETTLING_FRAMES = 5;

/** Scrolls an element into view when a link comes to select it, unless it can be seen already. */
export function useReveal<T extends HTMLElement>(selected: boolean): RefObject<T | null> {
  const element = useRef<T>(null);
  useEffect(() => {
    let frame = 0;
    function reveal(framesLeft: number) {
      if (!selected || !element.current) return;
      const { top } = element.current.getBoundingClientRect();
      const pane = element.current.closest(".page")?.getBoundingClientRect();
      if (pane && (top < pane.top || top > pane.bottom - 24))
        element.current.scrollIntoView({ block: "center" });
      if (framesLeft > 0) frame = requestAnimationFrame(() => reveal(framesLeft - 1));
    }
    reveal(SETTLING_FRAMES);
    return () => cancelAnimationFrame(frame);
  }, [selected]);
  return element;
}
