import type { ComponentChildren } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Place } from "../links/link.ts";
import { useNavigation } from "../session/context.ts";
import { matcher } from "../text/filter.ts";
import { useShortcuts } from "./use-shortcuts.ts";

interface Props {
  label: string;
  /** How many rows are left, in words. */
  count: string;
  onEnter?: () => void;
  /** Parts of the link that a new filter makes meaningless. */
  resets?: Place;
  /** Further controls. */
  children?: ComponentChildren;
}

/** The bar above a list. Its text is the link's `filter`. */
export function Filter({ label, count, onEnter, resets, children }: Props) {
  const { place, moveTo } = useNavigation();
  const input = useRef<HTMLInputElement>(null);
  useShortcuts({ "/": () => input.current?.select() });

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Enter") onEnter?.();
    else if (event.key !== "ArrowDown" && event.key !== "Escape") return;
    event.preventDefault();
    input.current?.blur();
    input.current?.closest("section, main")?.querySelector<HTMLElement>(".list, .page")?.focus();
  }

  return (
    <div class="toolbar">
      <input
        ref={input}
        class="field grow"
        type="search"
        aria-label={label}
        aria-keyshortcuts="/"
        placeholder={label}
        spellcheck={false}
        autocapitalize="off"
        value={place.filter ?? ""}
        onInput={({ currentTarget }) =>
          moveTo({ ...place, ...resets, filter: currentTarget.value })
        }
        onKeyDown={onKeyDown}
      />
      <span class="muted number" role="status">
        {count}
      </span>
      {children}
    </div>
  );
}

/** The items that the link's `filter` leaves. `textsOf` must be the same function on each render. */
export function useFiltered<Item>(items: Item[], textsOf: (item: Item) => unknown[]): Item[] {
  const { filter } = useNavigation().place;
  return useMemo(() => {
    const matches = matcher(filter);
    return filter ? items.filter((item) => matches(textsOf(item).join(" "))) : items;
  }, [items, filter, textsOf]);
}
