import type { RefObject } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** Scrolls an element into view when a link comes to select it, unless it can be seen already. */
export function useReveal<T extends HTMLElement>(selected: boolean): RefObject<T | null> {
  const element = useRef<T>(null);
  useEffect(() => {
    if (!selected || !element.current) return;
    const { top } = element.current.getBoundingClientRect();
    const pane = element.current.closest(".page")?.getBoundingClientRect();
    if (pane && (top < pane.top || top > pane.bottom - 24))
      element.current.scrollIntoView({ block: "center" });
  }, [selected]);
  return element;
}
