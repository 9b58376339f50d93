import "./Findings.css";
import type { Finding } from "../engine/api.ts";
import { useNavigation } from "../session/context.ts";
import { Each } from "./Batches.tsx";
import { Cost, mostSeconds } from "./Cost.tsx";
import { QuotedPlace } from "./Frames.tsx";
import { Icon } from "./Icon.tsx";
import { Prose } from "./Prose.tsx";

type Shown = Pick<Finding, "severity" | "message" | "place" | "next_step" | "seconds"> & {
  /** Null for a finding of another log. */
  target: Finding["target"] | null;
};

/** Each is a sentence that links to its evidence, a place, and a next step. */
export function Findings({ findings, first = 20 }: { findings: Shown[]; first?: number }) {
  const { hrefTo } = useNavigation();
  const most = mostSeconds(findings);
  return (
    <Each items={findings} first={first} in="ol" class="findings">
      {({ severity, message, place, next_step, seconds, target }) => (
        <li data-tone={severity}>
          <Icon name={severity} label={severity} />
          <div>
            <a href={target ? hrefTo(target) : undefined}>
              <Prose text={message} />
            </a>
            {place && <QuotedPlace frame={place} />}
            <Prose in="p" class="muted" text={next_step} />
          </div>
          <Cost seconds={seconds} most={most} />
        </li>
      )}
    </Each>
  );
}
