import "./Navigation.css";
import { useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../components/Icon.tsx";
import { useShortcuts } from "../components/use-shortcuts.ts";
import type { Summary } from "../engine/api.ts";
import { useLog, useNavigation } from "../session/context.ts";
import { formatCount } from "../text/format.ts";
import { viewsOf } from "../views/registry.ts";
import { GROUPS, type View } from "../views/view.ts";

interface Props {
  current: View;
  summary: Summary;
}

export function Navigation({ current, summary }: Props) {
  const log = useLog();
  const { place, goTo } = useNavigation();
  const views = viewsOf(log.summary);
  const [showsMore, setShowsMore] = useState(false);
  useShortcuts(
    Object.fromEntries(views.map(({ key, name }) => [key, () => goTo(log.entrance(name, place))])),
  );
  useEffect(() => {
    if (current.keepsPlace) log.lastPlaces.set(current.name, place);
  }, [log, current, place]);

  // On a phone the views are a strip that scrolls.
  const nav = useRef<HTMLElement>(null);
  useEffect(() => {
    nav.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [current.name]);

  // By the whole log, so that nothing moves when a process is chosen.
  const more = views.filter((view) => view.isRare ?? isEmpty(view, log.summary));
  const linkTo = (view: View) => <ViewLink key={view.name} {...{ view, current, summary }} />;
  return (
    <nav ref={nav} class="views" aria-label="Views">
      {GROUPS.map((group) => {
        const shown = views.filter((view) => view.group === group && !more.includes(view));
        return (
          shown.length > 0 && (
            <div key={group} role="group" aria-label={group}>
              <p aria-hidden>{group}</p>
              {shown.map(linkTo)}
            </div>
          )
        );
      })}
      {more.length > 0 && (
        <div role="group" aria-label="More">
          <button type="button" aria-expanded={showsMore} onClick={() => setShowsMore(!showsMore)}>
            More <Icon name={showsMore ? "up" : "down"} />
          </button>
          {more.filter(({ name }) => showsMore || name === current.name).map(linkTo)}
        </div>
      )}
    </nav>
  );
}

function isUnlogged({ name }: View, { not_logged }: Summary): boolean {
  return not_logged.some(({ view }) => view === name);
}

function isEmpty(view: View, summary: Summary): boolean {
  const hasNothing = view.count?.(summary) === 0 || summary.empty_views.includes(view.name);
  return hasNothing || isUnlogged(view, summary);
}

function ViewLink({ view, current, summary }: Props & { view: View }) {
  const { place, hrefTo } = useNavigation();
  const count = view.count?.(summary);
  const isMissing = isUnlogged(view, summary);
  const lack = summary.has_digests ? "" : "not logged";
  const note = isMissing ? lack : typeof count === "number" && formatCount(count);
  return (
    <a
      href={hrefTo(useLog().entrance(view.name, place))}
      title={`Shortcut: ${view.key}`}
      data-missing={isMissing}
      aria-keyshortcuts={view.key}
      aria-current={view.name === current.name ? "page" : undefined}
    >
      {view.title}
      {note && <span class="muted number">{note}</span>}
    </a>
  );
}
