import "./Breaks.css";
import { Advice } from "../../components/Advice.tsx";
import { type Answered, withAnswer } from "../../components/Await.tsx";
import { Each } from "../../components/Batches.tsx";
import { CompilerStack, UserStack } from "../../components/BreakStacks.tsx";
import { CompileLink, CompileList } from "../../components/Compile.tsx";
import { Cost, mostSeconds } from "../../components/Cost.tsx";
import { SourceLine, Stack } from "../../components/Frames.tsx";
import { ExternalLink, Link } from "../../components/Links.tsx";
import { TwoLineRow } from "../../components/List.tsx";
import { ListAndDetail, type Listing } from "../../components/ListAndDetail.tsx";
import { Empty, Notes } from "../../components/Notice.tsx";
import { Fold, Page, Section } from "../../components/Page.tsx";
import { Prose, Term } from "../../components/Prose.tsx";
import type { BreakSite } from "../../engine/api.ts";
import { briefLocation, formatSeconds, plural } from "../../text/format.ts";
import { withoutBackticks } from "../../text/prose.ts";

const BREAKS: Listing<BreakSite> = {
  view: "breaks",
  nouns: "graph breaks",
  label: "Graph breaks, costliest first",
  filterLabel: "Filter by file, code or reason",
  missing: "The linked graph break is not here.",
  idOf: ({ id }) => id,
  textsOf: ({ place, reason }) =>
    place ? [reason, place.file, briefLocation(place), place.function, place.code] : [reason],
};

export const Breaks = withAnswer({ query: "breaks" }, BreakList);

function BreakList({ answer: { breaks, notes } }: Answered<"breaks">) {
  if (breaks.length === 0) return <Empty text="This log records no graph breaks." notes={notes} />;
  const most = mostSeconds(breaks);
  const row = ({ place, reason, count, seconds }: BreakSite) => (
    <TwoLineRow
      title={withoutBackticks(reason)}
      figure={<Cost seconds={seconds} most={most} />}
      detail={
        <span class="mono">
          {place ? `${briefLocation(place)}  ${place.code ?? ""}` : "place not logged"}
        </span>
      }
      aside={count > 1 && `${count} times`}
    />
  );
  return (
    <ListAndDetail listing={BREAKS} items={breaks} row={row}>
      {(site) => <BreakDetail site={site} notes={notes} />}
    </ListAndDetail>
  );
}

interface Props {
  site: BreakSite;
}

function BreakDetail({ site, notes }: Props & { notes: string[] }) {
  return (
    <Page>
      <Heading site={site} />
      <Advice remedies={site.remedies} rule={site.rule} />
      {site.explanation && <Explanation text={site.explanation} />}
      {(site.hints.length > 0 || site.url) && <Hints site={site} />}
      <Occurrences site={site} />
      <Section of={site.resumed} title={<Term name="resume function">Resumed as</Term>}>
        <CompileList compiles={site.resumed} />
      </Section>
      <Section of={site.skipped} title={<Prose text="Run eagerly because of it" />}>
        <CompileList compiles={site.skipped} />
      </Section>
      <Section title="Your stack" of={site.user_stack}>
        <Stack frames={site.user_stack} />
      </Section>
      <div class="lines">
        {site.user_stack.length === 0 && <UserStack site={site} />}
        <CompilerStack site={site} />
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
      <Prose in="h1" text={reason} />
      <p class="muted">
        This <Term name="graph break">graph break</Term> was met in {plural(count, "compile")}
        {seconds !== null && `, costing ${formatSeconds(seconds)} of compile time`}.
        {inferred && " The line is not logged; it was worked out from a resume function's name."}
        {place &&
          !inferred &&
          line === null &&
          " The line is not logged; this is where the function starts."}
      </p>
      {user_frame && (
        <>
          <SourceLine frame={user_frame} />
          <p class="muted">That line of yours reaches the break inside a library:</p>
        </>
      )}
      {place && <SourceLine frame={place} />}
    </header>
  );
}

/** What follows the first line is usually a piece of a graph or a traceback. */
function Explanation({ text }: { text: string }) {
  const [sentence = "", ...rest] = text.split("\n");
  const quoted = rest.join("\n").replace(/^\s*\n/, "");
  return (
    <Section title="Why">
      <Prose in="p" text={sentence} />
      {quoted && (
        <pre class="quoted" tabIndex={0}>
          {quoted}
        </pre>
      )}
    </Section>
  );
}

function Hints({ site: { hints, url } }: Props) {
  return (
    <Section title="What PyTorch suggests">
      <ul class="hints">
        {hints.map((hint) => (
          <Prose in="li" text={hint} />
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
  return (
    <Section title="Met while compiling">
      <Each items={site.occurrences} first={6}>
        {({ compile, artifact }) => (
          <p class="inline">
            <CompileLink compile={compile} />
            {artifact && (
              <>
                <span class="muted">·</span>
                <Link to={{ view: "artifacts", artifact }}>as logged</Link>
              </>
            )}
          </p>
        )}
      </Each>
    </Section>
  );
}
