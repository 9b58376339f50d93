import { viewerAddress } from "../../hosting.ts";
import { fragmentFromLink, type Origin } from "../../links/link.ts";
import type { Bundle } from "./bundle.ts";

export function viewerLink(origin: Origin): string | undefined {
  const viewer = viewerAddress();
  return viewer && viewer + fragmentFromLink(origin);
}

/** Without a gist, the link names the log by its fingerprint and asks for the file. */
export function issueText({ markdown, stem, summary, redaction }: Bundle, gist?: string): string {
  const origin = gist ? { urls: [gist] } : { urls: [], log: summary.fingerprint };
  const link = viewerLink(origin);
  const open = link
    ? `[open the viewer](${link})`
    : `add \`${fragmentFromLink(origin)}\` to the address of any copy of the tlview page`;
  const where = gist ? `in [a gist](${gist})` : `attached as \`${stem}.log.gz\``;
  return (
    `${markdown}\nThe log is ${where}, redacted at level \`${redaction.level}\`. ` +
    `To explore it, ${open}${gist ? "" : " and drop the file there"}.\n`
  );
}
