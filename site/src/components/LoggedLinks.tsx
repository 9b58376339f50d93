import type { LoggedLink } from "../engine/api.ts";
import { Each } from "./Batches.tsx";
import { ExternalLink } from "./Links.tsx";
import { Section } from "./Page.tsx";

export function LoggedLinks({ links }: { links: LoggedLink[] }) {
  return (
    <Section title="Links in the log" of={links}>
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
