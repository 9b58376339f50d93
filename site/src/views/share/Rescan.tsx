import { Badge } from "../../components/Badge.tsx";
import { Icon } from "../../components/Icon.tsx";
import { Notice } from "../../components/Notice.tsx";
import { Prose } from "../../components/Prose.tsx";
import type { PrivacyFinding } from "../../engine/privacy.ts";
import { processesWith } from "../../session/facets.ts";
import { formatCount, plural } from "../../text/format.ts";
import type { Bundle } from "./bundle.ts";
import { Kinds } from "./Kinds.tsx";
import { isRemoved } from "./levels.ts";

/** What the receiver can still learn. */
export function Rescan({ bundle: { redaction, rescan, summary } }: { bundle: Bundle }) {
  const { level, leaves, dropped_records } = redaction;
  const { compiles, graph_breaks, recompiles, failures } = summary.counts;
  const counts: Record<string, number | null> = {
    ...(summary.has.includes("compiles") && {
      compile: compiles,
      "graph break": graph_breaks,
      recompile: recompiles,
      failure: failures,
    }),
    ...(summary.has.includes("modules") && { dump: processesWith(summary, "modules").length }),
  };
  const shown = Object.entries(counts).flatMap(([noun, count]) =>
    count === null ? [] : plural(count, noun),
  );
  const isMissed = (finding: PrivacyFinding) => isRemoved(finding, level, rescan);
  return (
    <>
      {rescan.findings.some(isMissed) ? (
        <Notice
          severity="error"
          text={`A second scan still finds some of what \`${level}\` should remove. Add it to your own words, or choose a higher level.`}
        />
      ) : (
        <div class="notice" data-tone="good">
          <Icon name="check" />
          <p>
            A second scan, of the copy, finds nothing that <code>{level}</code> should remove.
          </p>
        </div>
      )}
      <p>
        <b>What this level leaves in.</b> <Prose text={leaves} />
      </p>
      <p class="muted">
        {shown.length === 0 ? (
          <Prose text={`The copy shows: ${summary.verdict}`} />
        ) : (
          `The copy shows ${shown.join(", ")}.`
        )}
        {dropped_records > 0 && ` Records left out: ${formatCount(dropped_records)}.`}
      </p>
      <Kinds
        findings={rescan.findings}
        examples={({ examples }) =>
          examples.map((example) => (
            <span class="example clip" title={example}>
              {example}
            </span>
          ))
        }
        status={(finding) =>
          isMissed(finding) ? (
            <Badge tone="error">missed</Badge>
          ) : (
            <Badge tone="warning">still in</Badge>
          )
        }
      />
    </>
  );
}
