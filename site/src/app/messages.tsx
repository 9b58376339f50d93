// What the landing page says when a link or a file did not lead straight to a log.
import { Button } from "../components/Button.tsx";
import { ExternalLink } from "../components/ExternalLink.tsx";
import { Notice } from "../components/Notice.tsx";
import type { Failure } from "../engine/protocol.ts";
import type { Link } from "../links/link.ts";
import type { Log } from "../session/log.ts";
import { dismiss, openAt } from "../session/session.ts";

export function WantedLog({ link }: { link: Link }) {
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

export function OtherLog({ log, link }: { log: Log; link: Link }) {
  return (
    <Notice
      severity="warning"
      text={
        `This is not the log that the link was made for: its fingerprint is ` +
        `\`${log.summary.fingerprint}\`, and the link's is \`${link.log ?? ""}\`. The linked ` +
        "place may be missing from it, or be something else."
      }
    >
      <div class="inline">
        <Button onClick={() => openAt(log, link)}>Open it anyway</Button>
        or choose another file below.
      </div>
    </Notice>
  );
}

export function FailedLoad({ failure: { message, url } }: { failure: Failure }) {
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
