import type { ComponentChildren } from "preact";
import type { Place } from "../links/link.ts";
import { webUrl } from "../links/urls.ts";
import { useLog, useNavigation } from "../session/context.ts";
import { consoleFiles } from "../session/facets.ts";
import { placeOfLine } from "../views/lines/place.ts";
import { Icon } from "./Icon.tsx";

interface Props {
  to: Place;
  class?: string;
  title?: string;
  "aria-current"?: boolean | "page";
  children: ComponentChildren;
}

/** Leads to another place in the open log. */
export function Link({ to, ...attributes }: Props) {
  return <a {...attributes} href={useNavigation().hrefTo(to)} />;
}

interface LineProps {
  file: string;
  line: number;
  children: ComponentChildren;
}

/** Mentions a line of the log, as a link if the log view can show it. */
export function LineLink({ file, line, children }: LineProps) {
  const { summary } = useLog();
  if (!consoleFiles(summary).includes(file)) return <span title={file}>{children}</span>;
  return (
    <Link to={placeOfLine(summary, file, line)} title={file}>
      {children}
    </Link>
  );
}

/** For addresses that come from a log or a link. Any but http and https is shown as text. */
export function ExternalLink({ url, children }: { url: string; children: ComponentChildren }) {
  const href = webUrl(url)?.href;
  if (!href) {
    return (
      <span>
        {children} <code>{url}</code>
      </span>
    );
  }
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children} <Icon name="external" label="opens in a new tab" />
    </a>
  );
}
