import "./Advice.css";
import type { Remedy } from "../engine/api.ts";
import { addressOfRule } from "../hosting.ts";
import { useQuery } from "../session/context.ts";
import { plural } from "../text/format.ts";
import { Await } from "./Await.tsx";
import { Badge } from "./Badge.tsx";
import { CopyButton } from "./Button.tsx";
import { Fold } from "./Page.tsx";
import { Prose } from "./Prose.tsx";

const EFFECTS = { safe: "", changes_behaviour: "changes behaviour", experimental: "experimental" };

/** The best remedy, with the others and their rule one step away. */
export function Advice({ remedies, rule }: { remedies: Remedy[]; rule: string }) {
  const [best, ...others] = remedies;
  if (!best) return null;
  const address = addressOfRule(rule);
  const more =
    others.length > 0
      ? `${plural(others.length, "other remedy", "other remedies")}, and why`
      : "Why";
  return (
    <div class="remedy advice">
      <RemedyText remedy={best} lead="What to do." />
      <Fold title={`${more} (${rule})`} id={best.text}>
        <div class="advice">
          {others.map((remedy) => (
            <RemedyText remedy={remedy} lead="Or:" />
          ))}
          <RulePage rule={rule} />
          {address && (
            <p>
              <a href={address} target="_blank" rel="noreferrer">
                This rule in the manual
              </a>
            </p>
          )}
        </div>
      </Fold>
    </div>
  );
}

function RemedyText({ remedy, lead }: { remedy: Remedy; lead: string }) {
  const { text, code, effect, diff } = remedy;
  return (
    <>
      <div class="remedy-code">
        <p class="grow">
          <strong>{lead}</strong> <Prose text={text} />{" "}
          {EFFECTS[effect] && <Badge tone="warning">{EFFECTS[effect]}</Badge>}
        </p>
        {!code && <CopyButton label="Copy" text={() => text} />}
      </div>
      {code && (
        <div class="remedy-code">
          {diff ? <Diff text={diff} /> : <pre>{code}</pre>}
          <CopyButton label="Copy" text={() => code} />
        </div>
      )}
      {diff && (
        <p class="muted">
          <Badge tone="neutral">untried</Badge> <code>tlview fix</code> tries this edit on your
          program.
        </p>
      )}
    </>
  );
}

const CHANGES: Partial<Record<string, string>> = { "-": "error", "+": "good" };

function Diff({ text }: { text: string }) {
  return (
    <pre class="advice-diff" tabIndex={0}>
      {text.split("\n").map((line) => (
        <span data-tone={CHANGES[line.charAt(0)]}>{line}</span>
      ))}
    </pre>
  );
}

function RulePage({ rule }: { rule: string }) {
  return (
    <Await result={useQuery({ query: "explain", rule })}>
      {({ title, cause, example, why_not_proved }) => (
        <>
          <p>
            <strong>
              <Prose text={`${title}.`} />
            </strong>{" "}
            <Prose text={cause} />
          </p>
          {example && <Diff text={example} />}
          {why_not_proved && (
            <Prose in="p" class="muted" text={`Not proved by a test. ${why_not_proved}`} />
          )}
        </>
      )}
    </Await>
  );
}
