import { Await } from "../../components/Await.tsx";
import { Each } from "../../components/Batches.tsx";
import { CompileLink, CompileList } from "../../components/Compile.tsx";
import { ExternalLink } from "../../components/ExternalLink.tsx";
import { Fold } from "../../components/Fold.tsx";
import { SourceLine, Stack } from "../../components/Frames.tsx";
import { Notes } from "../../components/Notice.tsx";
import { Page, Section } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import { Term } from "../../components/Term.tsx";
import type { BreakSite } from "../../engine/api.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { plural } from "../../text/format.ts";
import { formatSeconds } from "../../text/units.ts";

interface Props {
  site: BreakSite;
}

export function BreakDetail({ site, notes }: Props & { notes: string[] }) {
  return (
    <Page>
      <Heading site={site} />
      {site.explanation && <Explanation text={site.explanation} />}
      {(site.hints.length > 0 || site.url) && <Advice site={site} />}
      <Occurrences site={site} />
      {site.resumed.length > 0 && (
        <Section title={<Term name="resume function">Resumed as</Term>}>
          <CompileList compiles={site.resumed} />
        </Section>
      )}
      {site.skipped.length > 0 && (
        <Section title={<Prose text="Run eagerly because of it" />}>
          <CompileList compiles={site.skipped} />
        </Section>
      )}
      {site.user_stack.length > 0 && (
        <Section title="Your stack">
          <Stack frames={site.user_stack} />
        </Section>
      )}
      <div class="lines">
        <Fold title="Compiler stack">
          <CompilerStack site={site} />
        </Fold>
        {site.context && (
          <Fold title="Context for PyTorch's developers">
            <pre>{site.context}</pre>
          </Fold>
        )}
      </div>
      {notes.length > 0 && (
        <div>
          <Notes notes={notes} />
        </div>
      )}
    </Page>
  );
}

function Heading({ site: { reason, count, seconds, place, line, inferred, user_frame } }: Props) {
  return (
    <header class="lines">
      <h1>
        <Prose text={reason} />
      </h1>
      <p class="muted">
        <Term name="graph break">{plural(count, "graph break")}</Term> here
        {seconds !== null && `, costing ${formatSeconds(seconds)} of compile time`}.
        {inferred && " The line is not logged; it was worked out from a resume function's name."}
        {place &&
          !inferred &&
          line === null &&
          " The line is not logged; this is where the function starts."}
      </p>
      {place && <SourceLine frame={place} />}
      {user_frame && (
        <>
          <p class="muted">That is inside a library. Your code reaches it from:</p>
          <SourceLine frame={user_frame} />
        </>
      )}
    </header>
  );
}

/** What follows the first line is usually a piece of a graph or a traceback. */
function Explanation({ text }: { text: string }) {
  const [sentence = "", ...rest] = text.split("\n");
  const quoted = rest.join("\n").replace(/^\s*\n/, "");
  return (
    <Section title="Why">
      <p>
        <Prose text={sentence} />
      </p>
      {quoted && (
        <pre class="quoted" tabIndex={0}>
          {quoted}
        </pre>
      )}
    </Section>
  );
}

function Advice({ site: { hints, url } }: Props) {
  return (
    <Section title="What PyTorch suggests">
      <ul class="hints">
        {hints.map((hint) => (
          <li>
            <Prose text={hint} />
          </li>
        ))}
      </ul>
      {url && (
        <p>
          <ExternalLink url={url}>This break on PyTorch's graph-break site</ExternalLink>
        </p>
      )}
    </Section>
  );
}

function Occurrences({ site }: Props) {
  const { hrefTo } = useNavigation();
  return (
    <Section title="Met while compiling">
      <Each items={site.occurrences} first={6}>
        {({ compile, artifact }) => (
          <p class="inline">
            <CompileLink compile={compile} />
            {artifact && (
              <>
                <span class="muted">·</span>
                <a href={hrefTo({ view: "artifacts", artifact })}>as logged</a>
              </>
            )}
          </p>
        )}
      </Each>
    </Section>
  );
}

function CompilerStack({ site }: Props) {
  return (
    <Await result={useQuery({ query: "compiler_stack", id: site.id })}>
      {({ stack }) =>
        stack.length > 0 ? <Stack frames={stack} /> : <p class="muted">The log does not have it.</p>
      }
    </Await>
  );
}
