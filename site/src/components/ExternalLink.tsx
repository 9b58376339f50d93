import type { ComponentChildren } from "preact";
import { webUrl } from "../links/urls.ts";
import { Icon } from "./Icon.tsx";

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
