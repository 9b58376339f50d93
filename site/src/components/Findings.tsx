import "./Findings.css";
import { useLog } from "../session/context.ts";
import { useStore } from "../store.ts";
import { Each } from "./Batches.tsx";
import { Cost, mostSeconds } from "./Cost.tsx";
import { FindingDetail, type Shown } from "./FindingDetail.tsx";
import { QuotedPlace } from "./Frames.tsx";
import { Icon } from "./Icon.tsx";
import { Prose } from "./Prose.tsx";

interface Props {
  findings: Shown[];
  first?: number;
  /** How many of the roots start open. */
  opened?: number;
}

/** Each root is a sentence, a place and the gist of its advice, and opens to the rest. */
export function Findings({ findings, first = 20, opened = 1 }: Props) {
  const { toggledFindings } = useLog();
  const toggled = useStore(toggledFindings);
  function toggle(id: string) {
    const ids = new Set(toggled);
    if (!ids.delete(id)) ids.add(id);
    toggledFindings.value = ids;
  }

  const ids = new Set(findings.map(({ id }) => id));
  const byCause = new Map<string | null, Shown[]>();
  for (const finding of findings) {
    const cause = finding.caused_by && ids.has(finding.caused_by) ? finding.caused_by : null;
    const siblings = byCause.get(cause) ?? [];
    siblings.push(finding);
    byCause.set(cause, siblings);
  }
  const roots = byCause.get(null) ?? [];
  // With a profile they are ranked by their time in a step, which then is what the bars show.
  const isProfiled = roots.some(({ step_seconds }) => typeof step_seconds === "number");
  const costOf = ({ seconds, step_seconds }: Shown) =>
    isProfiled ? (step_seconds ?? null) : seconds;
  const most = mostSeconds(roots.map((root) => ({ seconds: costOf(root) })));
  return (
    <Each items={roots} first={first} in="ol" class="findings">
      {(finding, index) => {
        const startsOpen = index < opened && (finding.severity !== "info" || roots.length === 1);
        const isOpen = startsOpen !== toggled.has(finding.id);
        return (
          <li key={finding.id} data-tone={finding.severity}>
            <Icon name={finding.severity} label={finding.severity} />
            <div>
              <button type="button" aria-expanded={isOpen} onClick={() => toggle(finding.id)}>
                <Prose text={finding.message} /> <Icon name={isOpen ? "up" : "down"} />
              </button>
              {isOpen ? (
                <FindingDetail finding={finding} consequences={byCause.get(finding.id) ?? []} />
              ) : (
                <Gist finding={finding} />
              )}
            </div>
            <Cost seconds={costOf(finding)} most={most} per={isProfiled ? "a step" : undefined} />
          </li>
        );
      }}
    </Each>
  );
}

function Gist({ finding: { place, user_place, remedies } }: { finding: Shown }) {
  const leading = user_place ?? place;
  return (
    <>
      {leading && <QuotedPlace frame={leading} />}
      {remedies[0] && <Prose in="p" class="gist muted clip" text={remedies[0].text} />}
    </>
  );
}
