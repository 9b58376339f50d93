import { useEffect, useRef } from "preact/hooks";
import { useShortcuts } from "../components/use-shortcuts.ts";
import type { Summary } from "../engine/api.ts";
import { useLog, useNavigation } from "../session/context.ts";
import { formatCount } from "../text/format.ts";
import { viewsOf } from "../views/registry.ts";
import type { View } from "../views/view.ts";

export function Navigation({ current, summary }: { current: View; summary: Summary }) {
  const { hrefTo, goTo } = useNavigation();
  const views = viewsOf(useLog().summary);
  useShortcuts(Object.fromEntries(views.map(({ key, name }) => [key, () => goTo({ view: name })])));

  // On a phone the views are a strip that scrolls.
  const nav = useRef<HTMLElement>(null);
  useEffect(() => {
    nav.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [current.name]);

  return (
    <nav ref={nav} class="views column" aria-label="Views">
      {views.map((view) => {
        const count = view.count?.(summary);
        const isMissing = summary.not_logged.some((gap) => gap.view === view.name);
        const lack = summary.has_digests ? "" : "not logged";
        const note = isMissing ? lack : typeof count === "number" && formatCount(count);
        return (
          <a
            key={view.name}
            href={hrefTo({ view: view.name })}
            title={`Shortcut: ${view.key}`}
            data-starts-group={view.startsGroup}
            data-missing={isMissing}
            aria-keyshortcuts={view.key}
            aria-current={view.name === current.name ? "page" : undefined}
          >
            {view.title}
            {note && <span class="muted number">{note}</span>}
          </a>
        );
      })}
    </nav>
  );
}
