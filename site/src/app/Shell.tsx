import "./Shell.css";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { Await, Pending } from "../components/Await.tsx";
import { Button } from "../components/Button.tsx";
import { Link } from "../components/Links.tsx";
import { IsNotLogged, Notice, NoticePage, NotLogged } from "../components/Notice.tsx";
import type { Facet, Summary } from "../engine/api.ts";
import { useIsResolved, useLog, useNavigation, useQuery } from "../session/context.ts";
import { facetsOf } from "../session/facets.ts";
import { openAt, unmatched } from "../session/session.ts";
import { useStore } from "../store.ts";
import { viewAt } from "../views/registry.ts";
import type { View } from "../views/view.ts";
import { StillReading } from "./Loading.tsx";
import { Navigation } from "./Navigation.tsx";
import { logTitle, TopBar } from "./TopBar.tsx";
import type { Arrival } from "./use-arrival.ts";
import { useReadingFocus } from "./use-reading-focus.ts";
import { useScrollMemory } from "./use-scroll-memory.ts";

const FACET_TITLES: Record<Facet, string> = {
  compiles: "compiles",
  console: "console output",
  modules: "CommDebugMode dump",
  profile: "profile",
  ops: "operator calls",
  lazy: "lazy tensor output",
};

/** The frame around every view of an open log. */
export function Shell({ arrival }: { arrival: Arrival | undefined }) {
  const log = useLog();
  const { place } = useNavigation();
  const view = viewAt(place, log.summary);
  const summary = useQuery({ query: "summary" });

  const main = useRef<HTMLElement>(null);
  useReadingFocus(main, log, [view.name, place.process].join());
  useScrollMemory(main, log);

  useEffect(() => {
    document.title = `${view.title} · ${logTitle(log.summary)} · tlview`;
  }, [view.title, log]);

  return (
    <div class="shell">
      <TopBar />
      <Navigation current={view} summary={summary.value ?? log.summary} />
      <main ref={main} class="column" key={log}>
        {log.reading && <StillReading reading={log.reading} />}
        {arrival && <ArrivalNote {...arrival} />}
        {view.name === "overview" && <UnmatchedNote />}
        <Await result={summary}>
          {(value) => (
            <ViewHost key={[view.name, place.process].join()} view={view} summary={value} />
          )}
        </Await>
      </main>
    </div>
  );
}

function ArrivalNote({ note, next }: Arrival) {
  return (
    <div class="arrival">
      <Notice severity="warning" text={note}>
        {next && (
          <p>
            <Link to={next}>Go to the next line that was kept</Link>
          </p>
        )}
      </Notice>
    </div>
  );
}

function UnmatchedNote() {
  const log = useLog();
  const note = useStore(unmatched);
  if (note?.log !== log) return null;
  function goAnyway() {
    unmatched.value = null;
    if (note) openAt(log, note.wanted);
  }
  return (
    <div class="arrival">
      <Notice
        severity="info"
        text={`The link was made for another log, \`${note.wanted.log ?? ""}\`, so its place may be missing from this one, or be something else.`}
      >
        <p>
          <Button onClick={goAnyway}>Go there anyway</Button>
        </p>
      </Notice>
    </div>
  );
}

/** A fault in one view leaves the others usable. */
function ViewHost({ view, summary }: { view: View; summary: Summary }) {
  const { reading, summary: whole } = useLog();
  const { process } = useNavigation().place;
  const isResolved = useIsResolved();
  const [error] = useErrorBoundary() as [unknown, unknown];
  if (error instanceof Error) {
    return (
      <NoticePage severity="error" text={`This view met a fault in tlview: ${error.message}`} />
    );
  }
  if (reading && view.needsWholeLog) {
    return <p class="placeholder">This view opens once the whole log is read.</p>;
  }
  if (!isResolved) return <Pending />;
  if (view.needs && !facetsOf(whole, process).includes(view.needs))
    return <NotInProcess facet={view.needs} />;
  const gap = summary.not_logged.find((each) => each.view === view.name);
  if (gap && summary.has_digests) {
    return <NoticePage severity="info" text={gap.message} />;
  }
  return (
    <IsNotLogged.Provider value={gap !== undefined}>
      {gap && <NotLogged gap={gap} />}
      <view.Component summary={summary} />
    </IsNotLogged.Provider>
  );
}

function NotInProcess({ facet }: { facet: Facet }) {
  const { place } = useNavigation();
  return (
    <NoticePage severity="info" text={`\`${place.process ?? ""}\` has no ${FACET_TITLES[facet]}.`}>
      <p>
        <Link to={{ view: place.view, process: undefined }}>Look in all processes</Link>
      </p>
    </NoticePage>
  );
}
