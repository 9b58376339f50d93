import "./Export.css";
import { type Answered, Await, withAnswer } from "../../components/Await.tsx";
import { Each } from "../../components/Batches.tsx";
import { QuotedPlace, SourceLine, Stack } from "../../components/Frames.tsx";
import { Icon } from "../../components/Icon.tsx";
import { Link } from "../../components/Links.tsx";
import { TwoLineRow } from "../../components/List.tsx";
import { ListAndDetail, type Listing } from "../../components/ListAndDetail.tsx";
import { Notes, Remedy } from "../../components/Notice.tsx";
import { Facts, Fold, Page, Section } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import type { Answer, Binding, ExportIssue, ExpressionStep } from "../../engine/api.ts";
import { useQuery } from "../../session/context.ts";
import { briefLocation, formatCount, plural } from "../../text/format.ts";

const ISSUES: Listing<ExportIssue> = {
  view: "export",
  nouns: "issues",
  label: "Issues of the export, worst first",
  filterLabel: "Filter by type, expression or file",
  missing: "The linked issue is not here.",
  idOf: ({ id }) => id,
  textsOf: ({ type, reason, place }) => [type, reason, place?.file],
};

export const Export = withAnswer({ query: "export", brief: true }, Report);

function Report({ answer: report }: Answered<"export">) {
  if (report.issues.length === 0) {
    return (
      <Page>
        <h1>{report.verdict}</h1>
        <Outcome report={report} />
      </Page>
    );
  }
  return (
    <ListAndDetail listing={ISSUES} items={report.issues} row={issueRow}>
      {(issue) => (
        <Page>
          <IssueDetail issue={issue} />
          <Outcome report={report} />
        </Page>
      )}
    </ListAndDetail>
  );
}

function issueRow({ type, severity, expression, op, count, place }: ExportIssue) {
  return (
    <TwoLineRow
      title={
        <span class="export-subject" data-tone={severity}>
          <Icon name={severity} label={severity} /> <span class="mono">{expression ?? op}</span>
        </span>
      }
      figure={count > 1 && `×${formatCount(count)}`}
      detail={type}
      aside={place && <span class="mono">{briefLocation(place)}</span>}
    />
  );
}

function Outcome({ report: { programs, notes } }: { report: Answer<"export"> }) {
  return (
    <>
      <Section title="What was exported" of={programs}>
        {programs.map((artifact) => (
          <p>
            <Link class="mono" to={{ view: "artifacts", artifact }}>
              {artifact}
            </Link>
          </p>
        ))}
      </Section>
      <Notes notes={notes} />
    </>
  );
}

/** Deeper steps stay at this indentation, so that a long chain still fits. */
const DEEPEST_SHOWN = 12;

function IssueDetail({ issue }: { issue: ExportIssue }) {
  const { id, type, reason, place, next_step, mismatch } = issue;
  return (
    <>
      <div class="section">
        <h1>{type}</h1>
        <Prose in="p" text={reason} />
        {place && <SourceLine frame={place} />}
        <Remedy text={next_step} />
      </div>
      {mismatch && (
        <Section title="How the kernels differ">
          <pre>{mismatch}</pre>
        </Section>
      )}
      <Await result={useQuery({ query: "export", item: id })}>
        {({ issues: [full] }) => full && <Evidence issue={full} />}
      </Await>
    </>
  );
}

function Evidence({ issue }: { issue: ExportIssue }) {
  const { tree = [], tree_size = 0, locals = [], symbols = [], stack = [] } = issue;
  return (
    <>
      <Section title="How the expression came about" of={tree}>
        <Each items={tree} first={50} in="ol" class="expression-tree">
          {(step) => <Step step={step} />}
        </Each>
        {tree_size > tree.length && (
          <p class="muted">Not shown: {plural(tree_size - tree.length, "earlier step")}.</p>
        )}
      </Section>
      <Bindings title="Locals on that line" bindings={locals} />
      <Bindings title="Symbols" bindings={symbols} />
      <Section title="Stacks" of={stack}>
        <Stacks of={issue} />
      </Section>
    </>
  );
}

function Step({ step }: { step: ExpressionStep }) {
  const { depth, result, method, place } = step;
  const title = (
    <>
      <span class="mono">{result}</span>{" "}
      <span class="muted">{method ?? "known only at run time"}</span>
    </>
  );
  return (
    <li>
      <span class="indent" style={{ "--depth": Math.min(depth, DEEPEST_SHOWN) }} />
      <div class="grow">
        <Fold title={title}>
          {method && (
            <pre>
              {method}({step.arguments.join(", ")})
            </pre>
          )}
          <Stacks of={step} />
        </Fold>
        {place && <QuotedPlace frame={place} />}
      </div>
    </li>
  );
}

function Bindings({ title, bindings }: { title: string; bindings: Binding[] }) {
  return (
    <Section title={title} of={bindings}>
      <Facts
        facts={bindings.map(({ name, value }) => [
          <span class="mono">{name}</span>,
          <pre>{value}</pre>,
        ])}
      />
    </Section>
  );
}

function Stacks({ of: { user_stack = [], stack = [] } }: { of: ExportIssue | ExpressionStep }) {
  return (
    <>
      {user_stack.length > 0 && <Stack frames={user_stack} />}
      <Fold title={`PyTorch's stack, ${plural(stack.length, "frame")}`}>
        <Stack frames={stack} />
      </Fold>
    </>
  );
}
