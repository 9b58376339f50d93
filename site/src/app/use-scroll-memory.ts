import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { currentEntry, currentLink } from "../links/history.ts";

const SCROLLERS = ".page, .list, .cm-scroller, .log-scroller, .call-graph";
/** A view comes in parts, and some scroll to their selection as they do. */
const SETTLING_MS = 400;
const PATIENCE_MS = 5000;

/** By entry of the history, how far each scroller was, in the order of the document. */
const offsets = new Map<number, number[]>();

/** The browser restores only the window's position, and here the panes scroll. */
export function useScrollMemory(main: RefObject<HTMLElement | null>, log: object): void {
  useLayoutEffect(() => {
    const scrollers = () => [...(main.current?.querySelectorAll(SCROLLERS) ?? [])];
    let entry: number | undefined;
    let frame = 0;
    const stop = () => {
      cancelAnimationFrame(frame);
      frame = 0;
    };

    function restore(wanted: number[], until: number) {
      const found = scrollers();
      found.forEach((each, at) => (each.scrollTop = wanted[at] ?? each.scrollTop));
      const isThere = wanted.every((top, at) => Math.abs((found[at]?.scrollTop ?? -9) - top) < 2);
      const now = performance.now();
      const end = isThere ? Math.min(until, now + SETTLING_MS) : until;
      frame = now < end ? requestAnimationFrame(() => restore(wanted, end)) : 0;
    }

    function follow() {
      if (currentEntry() === entry) return;
      entry = currentEntry();
      stop();
      const wanted = offsets.get(entry);
      const until = performance.now() + PATIENCE_MS;
      if (wanted) frame = requestAnimationFrame(() => restore(wanted, until));
    }

    function record() {
      if (frame !== 0 || entry !== currentEntry()) return;
      offsets.set(
        entry,
        scrollers().map(({ scrollTop }) => scrollTop),
      );
    }

    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true, passive: true };
    addEventListener("scroll", record, options);
    for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, stop, options);
    const unsubscribe = currentLink.subscribe(follow);
    follow();
    return () => {
      stop();
      unsubscribe();
      listening.abort();
    };
  }, [main, log]);
}
