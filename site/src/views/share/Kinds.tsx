import type { ComponentChildren } from "preact";
import type { PrivacyFinding } from "../../engine/api.ts";
import { plural } from "../../text/format.ts";

interface Props {
  findings: PrivacyFinding[];
  examples: (finding: PrivacyFinding) => ComponentChildren;
  status: (finding: PrivacyFinding) => ComponentChildren;
}

/** A privacy report, a row for each kind. */
export function Kinds({ findings, examples, status }: Props) {
  return (
    <ul class="entries kinds">
      {findings.map((finding) => (
        <li key={finding.kind}>
          <div class="inline">
            <h3>{finding.title}</h3>
            <span class="muted number">
              {plural(finding.distinct, "value")} in {plural(finding.count, "place")}
            </span>
            {status(finding)}
          </div>
          <div class="examples">{examples(finding)}</div>
        </li>
      ))}
    </ul>
  );
}
