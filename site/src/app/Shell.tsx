import "./Shell.css";
import { useErrorBoundary, useEffect } from "preact/hooks";
import { Await } from "../components/Await.tsx";
import { Notice } from "../components/Notice.tsx";
import { IsNotLogged, NotLogged } from "../components/NotLogged.tsx";
import type { Summary } from "../engine/api.ts";
import { useLog, useNavigation, useQuery } from "../session/context.ts";
import { viewAt } from "../views/registry.ts";
import type { View } from "../views/view.ts";
import { StillReading } from "./Loading.tsx";
import { Navigation } from "./Navigation.tsx";
import { logTitle, TopBar } from "./TopBar.tsx";

/** The frame around every view of an open log. */
export function Shell() {
  const log = useLog();
  const { place } = useNavigation();
  const view = viewAt(place, log.summary);
  const summary = useQuery({ query: "summary" });

  useEffect(() => {
    document.title = `${view.title} · ${logTitle(log.summary)} · tlview`;
  }, [view, log]);

  return (
    <div class="shell">
      <TopBar />
      <Navigation current={view} summary={summary.value ?? log.summary} />
      <main>
        {log.reading && <StillReading reading={log.reading} />}
        <Await result={summary}>
          {(value) => (
            <ViewHost key={[view.name, place.process].join()} view={view} summary={value} />
          )}
        </Await>
      </main>
    </div>
  );
}

/** A fault in one view leaves the others usable. */
function ViewHost({ view, summary }: { view: View; summary: Summary }) {
  const { reading } = useLog();
  const [error] = useErrorBoundary() as [unknown, unknown];
  if (error instanceof Error) {
    return (
      <div class="page">
        <Notice severity="error" text={`This view met a fault in tlview: ${error.message}`} />
      </div>
    );
  }
  if (reading && view.needsWholeLog) {
    return <p class="placeholder">This view opens once the whole log is read.</p>;
  }
  const gap = summary.not_logged.find((each) => each.view === view.name);
  if (gap && summary.has_digests) {
    return (
      <div class="page">
        <Notice severity="info" text={gap.message} />
      </div>
    );
  }
  return (
    <IsNotLogged.Provider value={gap !== undefined}>
      {gap && <NotLogged gap={gap} />}
      <view.Component summary={summary} />
    </IsNotLogged.Provider>
  );
}
