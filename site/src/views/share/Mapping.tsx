import { Badge } from "../../components/Badge.tsx";
import { DownloadButton } from "../../components/DownloadButton.tsx";
import { plural } from "../../text/format.ts";
import type { Bundle } from "./draft.ts";

export function Mapping({ bundle: { stem, redaction } }: { bundle: Bundle }) {
  const { mapping = [] } = redaction;
  if (mapping.length === 0) return null;
  return (
    <div class="way-to-send lines">
      <div class="inline">
        <h3 class="grow">Keep the mapping</h3>
        <Badge tone="error">for you alone</Badge>
      </div>
      <p>
        It turns {plural(mapping.length, "pseudonym")} back into the real thing, so that you can
        follow a reply. It undoes the redaction: never attach it.
      </p>
      <div class="inline">
        <DownloadButton
          label="Download the mapping"
          name={`do-not-share.${stem}.mapping.json`}
          bytes={() => JSON.stringify({ version: 1, mapping }, null, 1)}
        />
      </div>
    </div>
  );
}
