import { Batches } from "../../components/Batches.tsx";
import { CompileChip } from "../../components/Compile.tsx";
import { ExternalLink } from "../../components/ExternalLink.tsx";
import { Findings } from "../../components/Findings.tsx";
import { Section } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import { Term } from "../../components/Term.tsx";
import type { Artifact, Attempt, CompileDetail } from "../../engine/api.ts";
import { useNavigation } from "../../session/context.ts";
import { baseName, formatBytes } from "../../text/format.ts";

/** What a compile did, attempt by attempt, and what came of it. */
export function Pipeline({ compile }: { compile: CompileDetail }) {
  const { highlights, findings, attempts, siblings, links } = compile;
  return (
    <>
      {highlights.length > 0 && (
        <dl class="highlights">
          {highlights.map(({ label, value }) => (
            <div>
              <dt class="muted">
                <Prose text={label} />
              </dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
      {findings.length > 0 && (
        <Section title="Findings">
          <Findings findings={findings} />
        </Section>
      )}
      {attempts.map((attempt) => (
        <AttemptSection attempt={attempt} alone={attempts.length === 1} />
      ))}
      {siblings.length > 1 && <Siblings compile={compile} />}
      {links.length > 0 && (
        <Section title="Links in the log">
          {links.map(({ name, url }) => (
            <p>
              <ExternalLink url={url}>{name}</ExternalLink>
            </p>
          ))}
        </Section>
      )}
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
      {artifacts.length > 0 ? (
        <ArtifactTable artifacts={artifacts} />
      ) : (
        <p class="muted">None was logged.</p>
      )}
    </Section>
  );
}

function ArtifactTable({ artifacts }: { artifacts: Artifact[] }) {
  const { hrefTo } = useNavigation();
  return (
    <Batches items={artifacts} first={60}>
      {(shown) => (
        <ol class="pipeline">
          {shown.map(({ name, stage, description, size, is_graph }, at) => (
            <li>
              <span class="stage">{stage !== shown[at - 1]?.stage && <Prose text={stage} />}</span>
              <span class="clip" title={description ?? undefined}>
                <a class="mono" href={hrefTo({ view: "artifacts", artifact: name })}>
                  {baseName(name)}
                </a>
                {is_graph && <a href={hrefTo({ view: "graphs", artifact: name })}>Draw</a>}
                <span class="muted">{description?.replaceAll("`", "")}</span>
              </span>
              <span class="muted number">{formatBytes(size)}</span>
            </li>
          ))}
        </ol>
      )}
    </Batches>
  );
}

function Siblings({ compile }: { compile: CompileDetail }) {
  const { hrefTo } = useNavigation();
  return (
    <Section title="Every compile of this function">
      <Batches items={compile.siblings} first={100}>
        {(shown) => (
          <div class="inline">
            {shown.map((sibling) => (
              <a
                class="compile-link"
                href={hrefTo({ view: "compiles", compile: sibling.key })}
                aria-current={sibling.key === compile.key}
              >
                <CompileChip compile={sibling} />
              </a>
            ))}
          </div>
        )}
      </Batches>
    </Section>
  );
}
