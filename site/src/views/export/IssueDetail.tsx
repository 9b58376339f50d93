import { Await } from "../../components/Await.tsx";
import { Each } from "../../components/Batches.tsx";
import { Facts } from "../../components/Facts.tsx";
import { Fold } from "../../components/Fold.tsx";
import { QuotedPlace, SourceLine, Stack } from "../../components/Frames.tsx";
import { Section } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import { Remedy } from "../../components/Remedy.tsx";
import type { Binding, ExportIssue, ExpressionStep } from "../../engine/api.ts";
import { useQuery } from "../../session/context.ts";
import { plural } from "../../text/format.ts";

/** Deeper steps stay at this indentation, so that a long chain still fits. */
const DEEPEST_SHOWN = 12;

export function IssueDetail({ issue }: { issue: ExportIssue }) {
  const { id, type, reason, place, next_step, mismatch } = issue;
  return (
    <>
      <div class="section">
        <h1>{type}</h1>
        <p>
          <Prose text={reason} />
        </p>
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
      {tree.length > 0 && (
        <Section title="How the expression came about">
          <Each items={tree} first={50} in="ol" class="expression-tree">
            {(step) => <Step step={step} />}
          </Each>
          {tree_size > tree.length && (
            <p class="muted">Not shown: {plural(tree_size - tree.length, "earlier step")}.</p>
          )}
        </Section>
      )}
      <Bindings title="Locals on that line" bindings={locals} />
      <Bindings title="Symbols" bindings={symbols} />
      {stack.length > 0 && (
        <Section title="Stacks">
          <Stacks of={issue} />
        </Section>
      )}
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
  if (bindings.length === 0) return null;
  return (
    <Section title={title}>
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
