import type { LoggedLink } from "../engine/api.ts";
import { Each } from "./Batches.tsx";
import { ExternalLink } from "./ExternalLink.tsx";
import { Section } from "./Page.tsx";

export function LoggedLinks({ links }: { links: LoggedLink[] }) {
  if (links.length === 0) return null;
  return (
    <Section title="Links in the log">
      <Each items={links} first={10}>
        {({ name, url }) => (
          <p>
            <ExternalLink url={url}>{name}</ExternalLink>
          </p>
        )}
      </Each>
    </Section>
  );
}
