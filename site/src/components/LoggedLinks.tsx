import type { LoggedLink } from "../engine/api.ts";
import { Batches } from "./Batches.tsx";
import { ExternalLink } from "./ExternalLink.tsx";
import { Section } from "./Page.tsx";

export function LoggedLinks({ links }: { links: LoggedLink[] }) {
  if (links.length === 0) return null;
  return (
    <Section title="Links in the log">
      <Batches items={links} first={10}>
        {(shown) =>
          shown.map(({ name, url }) => (
            <p>
              <ExternalLink url={url}>{name}</ExternalLink>
            </p>
          ))
        }
      </Batches>
    </Section>
  );
}
