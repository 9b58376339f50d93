import { Badge } from "../../components/Badge.tsx";
import type { Privacy, PrivacyFinding } from "../../engine/api.ts";
import { useNavigation } from "../../session/context.ts";
import { formatCount } from "../../text/format.ts";
import { Kinds } from "./Kinds.tsx";
import { isRemoved, type Level } from "./levels.ts";

/** What the open log holds, and what the chosen level would do with each kind. */
export function Report({ privacy, level }: { privacy: Privacy; level: Level }) {
  if (privacy.findings.length === 0) {
    return <p class="muted">tlview found nothing of the kinds that it looks for.</p>;
  }
  return (
    <Kinds
      findings={privacy.findings}
      examples={({ places }) => places.map((place) => <Example {...place} />)}
      status={(finding) =>
        isRemoved(finding, level, privacy.levels) ? (
          <Badge tone="good">will be removed</Badge>
        ) : (
          <Badge tone="warning">stays in</Badge>
        )
      }
    />
  );
}

function Example({ example, file, line, target, lines }: PrivacyFinding["places"][number]) {
  const { hrefTo } = useNavigation();
  const range = lines === null ? undefined : { first: lines, last: lines };
  return (
    <a
      class="example clip"
      href={hrefTo({ ...target, lines: range })}
      title={`${example}\nLine ${formatCount(line)} of ${file}`}
    >
      {example}
    </a>
  );
}
