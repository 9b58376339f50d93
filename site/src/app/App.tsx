import { useLayoutEffect } from "preact/hooks";
import { LogContext } from "../session/context.ts";
import { type Screen, screen } from "../session/session.ts";
import { useStore } from "../store.ts";
import { GuidePage } from "../views/guide/hosts.tsx";
import { DropTarget } from "./DropTarget.tsx";
import { FileInput } from "./FileInput.tsx";
import { Landing } from "./Landing.tsx";
import { Loading } from "./Loading.tsx";
import { FailedLoad, OtherLog, WantedLog } from "./messages.tsx";
import { PasteTarget } from "./PasteTarget.tsx";
import { Shell } from "./Shell.tsx";

/** The value of `<html data-state>`, which tests and scripts wait on. */
const PAGE_STATES: Record<Screen["name"], string> = {
  landing: "empty",
  loading: "loading",
  failed: "error",
  "other-log": "error",
  log: "ready",
};

export function App() {
  const current = useStore(screen);
  const state =
    PAGE_STATES[current.name === "log" && current.log.reading ? "loading" : current.name];
  useLayoutEffect(() => {
    document.documentElement.dataset.state = state;
  }, [state]);

  return (
    <>
      {contentOf(current)}
      <FileInput />
      <DropTarget />
      <PasteTarget />
    </>
  );
}

function contentOf(current: Screen) {
  switch (current.name) {
    case "landing":
      if (current.wanted?.view === "options") return <GuidePage place={current.wanted} />;
      return <Landing>{current.wanted && <WantedLog link={current.wanted} />}</Landing>;
    case "loading":
      return <Loading progress={current.progress} />;
    case "failed":
      return (
        <Landing>
          <FailedLoad failure={current.failure} />
        </Landing>
      );
    case "other-log":
      return (
        <Landing>
          <OtherLog log={current.log} link={current.wanted} />
        </Landing>
      );
    case "log":
      return (
        <LogContext.Provider value={current}>
          <Shell key={current.log.reading ? "beginning" : "whole"} />
        </LogContext.Provider>
      );
  }
}
