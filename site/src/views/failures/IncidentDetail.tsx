import { CompileLink } from "../../components/Compile.tsx";
import { CopyButton } from "../../components/CopyButton.tsx";
import { DownloadButton } from "../../components/DownloadButton.tsx";
import { Fold } from "../../components/Fold.tsx";
import { SourceLine, Stack } from "../../components/Frames.tsx";
import { Page, Section } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import { Remedy } from "../../components/Remedy.tsx";
import type { Incident } from "../../engine/api.ts";
import { useLog, useNavigation } from "../../session/context.ts";
import { plural } from "../../text/format.ts";
import { chartPlace } from "../time/chart-place.ts";

const RELATED_LABELS: Partial<Record<string, string>> = {
  breaks: "The graph break behind it",
  recompiles: "The recompiles behind it",
};

export function IncidentDetail({ incident }: { incident: Incident }) {
  const { type, message, phases, user_stack, compiler_stack, repro } = incident;
  return (
    <Page>
      <Heading incident={incident} />
      {phases.length > 0 && <Phases phases={phases} />}
      {message && <Exception type={type} message={message} />}
      {repro && <Repro name={repro} />}
      {user_stack.length > 0 && (
        <Section title="Your stack">
          <Stack frames={user_stack} />
        </Section>
      )}
      {compiler_stack.length > 0 && (
        <Fold title={`Compiler stack, ${plural(compiler_stack.length, "frame")}`}>
          <Stack frames={compiler_stack} />
        </Fold>
      )}
    </Page>
  );
}

function Heading({ incident }: { incident: Incident }) {
  const { hrefTo } = useNavigation();
  const { summary, compile, place, next_step, artifact, related, phases } = incident;
  return (
    <header class="lines">
      <h1>
        <Prose text={summary} />
      </h1>
      <p class="links">
        <CompileLink compile={compile} />
        {related && (
          <a href={hrefTo(related)}>{RELATED_LABELS[related.view] ?? "What led to it"}</a>
        )}
        {phases.length > 0 && <a href={hrefTo(chartPlace(compile))}>In the flame chart</a>}
        {artifact && <a href={hrefTo({ view: "artifacts", artifact })}>As logged</a>}
      </p>
      {place && <SourceLine frame={place} />}
      <Remedy text={next_step} />
    </header>
  );
}

function Phases({ phases }: { phases: string[] }) {
  return (
    <Section title="What it was doing when the log ended">
      <ol class="phases mono">
        {phases.map((phase, depth) => (
          <li style={{ "--depth": depth }}>{phase}</li>
        ))}
      </ol>
    </Section>
  );
}

function Exception({ type, message }: { type: string | null; message: string }) {
  return (
    <section class="section">
      <div class="inline">
        <h2 class="grow">{type ?? "PyTorch's message"}</h2>
        <CopyButton label="Copy" text={() => (type ? `${type}: ${message}` : message)} />
      </div>
      <pre class="quoted exception" tabIndex={0}>
        {message.trimEnd()}
      </pre>
    </section>
  );
}

function Repro({ name }: { name: string }) {
  const { engine } = useLog();
  const { hrefTo } = useNavigation();
  return (
    <Section title="Reproduce it">
      <p class="muted">
        The log holds a script that compiles the same graph without the rest of your program.
      </p>
      <div class="inline">
        <a class="button" href={hrefTo({ view: "artifacts", artifact: name })}>
          Open the script
        </a>
        <DownloadButton
          label="Download repro.py"
          name="repro.py"
          bytes={() => engine.query({ query: "payload", name })}
        />
      </div>
    </Section>
  );
}
