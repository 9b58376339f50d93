import { ArtifactTable } from "../../components/ArtifactTable.tsx";
import { ChipLinks } from "../../components/Compile.tsx";
import { Findings } from "../../components/Findings.tsx";
import { Link } from "../../components/Links.tsx";
import { LoggedLinks } from "../../components/LoggedLinks.tsx";
import { Section } from "../../components/Page.tsx";
import { Prose, Term } from "../../components/Prose.tsx";
import type { Artifact, Attempt, CompileDetail } from "../../engine/api.ts";
import { plural } from "../../text/format.ts";

/** What a compile did, attempt by attempt, and what came of it. */
export function Pipeline({ compile }: { compile: CompileDetail }) {
  const { highlights, findings, attempts, siblings, links } = compile;
  return (
    <>
      {highlights.length > 0 && (
        <dl class="highlights">
          {highlights.map(({ label, value }) => (
            <div>
              <Prose in="dt" class="muted" text={label} />
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
      <Section title="Findings" of={findings}>
        <Findings findings={findings} />
      </Section>
      {attempts.map((attempt) => (
        <AttemptSection attempt={attempt} alone={attempts.length === 1} />
      ))}
      {siblings.length > 1 && (
        <Section title="Every compile of this function">
          <ChipLinks compiles={siblings} first={100} current={compile.key} />
        </Section>
      )}
      <LoggedLinks links={links} />
    </>
  );
}

function AttemptSection({ attempt, alone }: { attempt: Attempt; alone: boolean }) {
  const { number, label, restart_reasons, artifacts } = attempt;
  const title = alone ? (
    <Term name="artifact">Artifacts</Term>
  ) : (
    <>
      <Term name="attempt">Attempt</Term> {number} <span class="mono muted">[{label}]</span>
    </>
  );
  return (
    <Section title={title}>
      {restart_reasons.map((reason) => (
        <p>
          <span class="muted">Restarted: </span>
          <Prose text={reason} />
        </p>
      ))}
      <PieceLinks artifacts={artifacts} />
      {artifacts.length > 0 ? (
        <ArtifactTable artifacts={artifacts.filter(({ piece }) => !piece)} />
      ) : (
        <p class="muted">None was logged.</p>
      )}
    </Section>
  );
}

function PieceLinks({ artifacts }: { artifacts: Artifact[] }) {
  const ids = [...new Set(artifacts.flatMap(({ piece }) => piece?.id ?? []))];
  if (ids.length === 0) return null;
  return (
    <p>
      The graph was compiled in{" "}
      <Link to={{ view: "pieces", item: ids[0] }}>{plural(ids.length, "piece")}</Link>, with
      artifacts of their own.
    </p>
  );
}
