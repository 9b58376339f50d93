import type { Finding, Frame, SourceLine } from "../engine/api.ts";
import { useLog, useQuery } from "../session/context.ts";
import { totalBytes } from "../session/files.ts";
import { plural } from "../text/format.ts";
import { viewAt } from "../views/registry.ts";
import { Advice } from "./Advice.tsx";
import { Each } from "./Batches.tsx";
import { CompilerStack, UserStack } from "./BreakStacks.tsx";
import { Location, QuotedPlace } from "./Frames.tsx";
import { Link } from "./Links.tsx";
import { Prose } from "./Prose.tsx";

const LINES_AROUND = 2;
/** Finding the neighbours means reading every graph, and other questions would wait behind it. */
const MOST_BYTES_FOR_NEIGHBOURS = 32e6;

export type Shown = Pick<
  Finding,
  | "id"
  | "rule"
  | "severity"
  | "message"
  | "place"
  | "user_place"
  | "remedies"
  | "seconds"
  | "target"
> &
  Partial<Pick<Finding, "caused_by" | "step_seconds">>;

interface Props {
  finding: Shown;
  consequences: Shown[];
}

/** All that there is to a root: its lines, its advice, what it leads to, and its evidence. */
export function FindingDetail({ finding, consequences }: Props) {
  const { place, user_place, remedies, rule, target } = finding;
  const { summary } = useLog();
  const view = viewAt(target, summary);
  const bytes = totalBytes(summary.files);
  const Source = bytes <= MOST_BYTES_FOR_NEIGHBOURS ? AmongNeighbours : SourceLines;
  const leading = user_place ?? place;
  return (
    <div class="finding-detail lines">
      {leading && <Source frame={leading} />}
      {user_place && place && place.origin !== "user" && (
        <div class="inside muted">
          inside <QuotedPlace frame={place} />
        </div>
      )}
      <Advice remedies={remedies} rule={rule} />
      {consequences.length > 0 && <Consequences findings={consequences} />}
      {target.view === "breaks" && <Stacks id={target.item} />}
      {view.name !== "overview" && (
        <p>
          <Link to={target}>The evidence, in {view.title}</Link>
        </p>
      )}
    </div>
  );
}

/** The line, among those of its neighbours that the log quotes. */
function AmongNeighbours({ frame }: { frame: Frame }) {
  const quoted = useQuery({ query: "source", file: frame.file }).value?.lines;
  return <SourceLines frame={frame} quoted={quoted} />;
}

function SourceLines({ frame, quoted = [] }: { frame: Frame; quoted?: SourceLine[] }) {
  const { line, code } = frame;
  const near = quoted.filter(
    (each) => each.code && line !== null && Math.abs(each.line - line) <= LINES_AROUND,
  );
  const lines = near.some((each) => each.line === line) ? near : [{ line, code }];
  return (
    <div class="finding-source">
      <Location frame={frame} />
      {lines[0]?.code && (
        <pre>
          {lines.map((each) => (
            <span aria-current={each.line === line || undefined}>
              <span class="muted number">{each.line}</span>
              <span>{each.code}</span>
            </span>
          ))}
        </pre>
      )}
    </div>
  );
}

function Consequences({ findings }: { findings: Shown[] }) {
  return (
    <div>
      <p class="muted">{plural(findings.length, "consequence")}</p>
      <Each items={findings} first={3} in="ol" class="consequences">
        {({ message, target, user_place }) => (
          <li>
            <Link to={target}>
              <Prose text={message} />
            </Link>{" "}
            {user_place && <Location frame={user_place} />}
          </li>
        )}
      </Each>
    </div>
  );
}

function Stacks({ id }: { id: string | undefined }) {
  const site = useQuery({ query: "breaks" }).value?.breaks.find((each) => each.id === id);
  if (!site) return null;
  return (
    <>
      <UserStack site={site} />
      <CompilerStack site={site} />
    </>
  );
}
