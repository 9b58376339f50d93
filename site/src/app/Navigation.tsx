import { useEffect, useRef } from "preact/hooks";
import { useShortcuts } from "../components/use-shortcuts.ts";
import type { Summary } from "../engine/api.ts";
import { useNavigation } from "../session/context.ts";
import { formatCount } from "../text/format.ts";
import { VIEWS } from "../views/registry.ts";
import type { View } from "../views/view.ts";

export function Navigation({ current, summary }: { current: View; summary: Summary }) {
  const { hrefTo, goTo } = useNavigation();
  useShortcuts(Object.fromEntries(VIEWS.map(({ key, name }) => [key, () => goTo({ view: name })])));

  // On a phone the views are a strip that scrolls.
  const nav = useRef<HTMLElement>(null);
  useEffect(() => {
    nav.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [current]);

  return (
    <nav ref={nav} class="views" aria-label="Views">
      {VIEWS.map((view) => {
        const count = view.count?.(summary);
        return (
          <a
            key={view.name}
            href={hrefTo({ view: view.name })}
            title={`Shortcut: ${view.key}`}
            aria-keyshortcuts={view.key}
            aria-current={view === current ? "page" : undefined}
          >
            {view.title}
            {count !== undefined && <span class="muted number">{formatCount(count)}</span>}
          </a>
        );
      })}
    </nav>
  );
}
