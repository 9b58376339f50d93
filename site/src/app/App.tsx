import { useLayoutEffect } from "preact/hooks";
import { Button } from "../components/Button.tsx";
import { ExternalLink } from "../components/Links.tsx";
import { Notice } from "../components/Notice.tsx";
import type { Failure } from "../engine/protocol.ts";
import type { Link } from "../links/link.ts";
import { keptAs, MOST_KEPT_BYTES } from "../session/kept.ts";
import { dismiss, screen, type Screen } from "../session/session.ts";
import { useStore } from "../store.ts";
import { formatBytes, plural } from "../text/format.ts";
import { GuidePage } from "../views/guide/hosts.tsx";
import { DropTarget } from "./DropTarget.tsx";
import { FileInput } from "./FileInput.tsx";
import { Landing } from "./Landing.tsx";
import { LinkedLog } from "./LinkedLog.tsx";
import { Loading } from "./Loading.tsx";
import { PasteTarget } from "./PasteTarget.tsx";

/** The value of `<html data-state>`, which tests and scripts wait on. */
const PAGE_STATES: Record<Screen["name"], string> = {
  landing: "empty",
  loading: "loading",
  failed: "error",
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
    case "log":
      return <LinkedLog log={current.log} link={current.link} />;
  }
}

// What the landing page says when a link or a file did not lead straight to a log.

function WantedLog({ link }: { link: Link }) {
  const [first, ...others] = keptAs(link.log)?.names ?? [];
  if (first) {
    const more = others.length > 0 ? ` and the ${plural(others.length, "file")} beside it` : "";
    return (
      <Notice
        severity="info"
        text={`Give \`${first}\`${more} again, and you will be back where you were. A tab keeps a log only up to ${formatBytes(MOST_KEPT_BYTES)}, and if the browser lets it.`}
      />
    );
  }
  const place = link.artifact ? `\`${link.artifact}\`` : "a place";
  const check = link.log
    ? `tlview will check that it is the same one (\`${link.log}\`) and`
    : "tlview will";
  return (
    <Notice
      severity="info"
      text={`This link points to ${place} in a log, but does not carry the log. Open the file, and ${check} take you there.`}
    />
  );
}

function FailedLoad({ failure: { message, url } }: { failure: Failure }) {
  return (
    <Notice severity="error" text={message}>
      {url && (
        <p>
          <ExternalLink url={url}>Download the file yourself</ExternalLink>, then drop it here.
        </p>
      )}
      <p>
        <Button onClick={dismiss}>Dismiss</Button>
      </p>
    </Notice>
  );
}
