import { Each } from "../../components/Batches.tsx";
import type { Redaction } from "../../engine/api.ts";
import { runsAgainst } from "../../text/word-diff.ts";

export function Changes({ changes }: Pick<Redaction, "changes">) {
  if (changes.length === 0) return null;
  return (
    <>
      <h3>Before and after</h3>
      <Each items={changes} first={8} in="ul" class="entries changes">
        {({ before, after }) => (
          <li>
            <Side Mark="del" label="was" text={before} other={after} />
            <Side Mark="ins" label="now" text={after} other={before} />
          </li>
        )}
      </Each>
    </>
  );
}

interface SideProps {
  Mark: "del" | "ins";
  label: string;
  text: string;
  other: string;
}

function Side({ Mark, label, text, other }: SideProps) {
  return (
    <div>
      <span class="muted">{label}</span>
      <pre>
        {text.trim() === "" && <i class="muted">removed</i>}
        {runsAgainst(text, other).map((run) => (run.differs ? <Mark>{run.text}</Mark> : run.text))}
      </pre>
    </div>
  );
}
