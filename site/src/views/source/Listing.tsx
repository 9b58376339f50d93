import type { ComponentChildren } from "preact";
import { useCallback, useMemo } from "preact/hooks";
import { Badge } from "../../components/Badge.tsx";
import { Each } from "../../components/Batches.tsx";
import { Icon, type IconName } from "../../components/Icon.tsx";
import { Link } from "../../components/Links.tsx";
import { Prose } from "../../components/Prose.tsx";
import { useReveal } from "../../components/use-reveal.ts";
import type { Annotation, SourceLine, SourceText } from "../../engine/api.ts";
import { lineRange } from "../../links/link.ts";
import { useNavigation } from "../../session/context.ts";
import { useTask } from "../../session/use-promise.ts";
import { formatSeconds, plural } from "../../text/format.ts";

const KINDS: Record<Annotation["kind"], { label: string; icon: IconName; tone: string }> = {
  failure: { label: "failure", icon: "cross", tone: "error" },
  graph_break: { label: "graph break", icon: "split", tone: "warning" },
  recompile: { label: "recompile", icon: "repeat", tone: "warning" },
  specialization: { label: "specialisation", icon: "lock", tone: "warning" },
  run_time: { label: "time in each step", icon: "hourglass", tone: "neutral" },
  compile: { label: "compile", icon: "check", tone: "neutral" },
};

export function Listing({ source }: { source: SourceText }) {
  const { file, mismatches } = source;
  const { place, moveTo } = useNavigation();
  const { first = 0, last = 0 } = place.lines ?? {};
  const isListed = first === 0 || source.lines.some(({ line }) => line === first);
  const lacking = isListed ? 0 : first;
  const lines = useMemo(() => withLine(source.lines, lacking), [source, lacking]);
  const coloured = useColouredCode(lines);
  const differing = useMemo(() => new Set(mismatches), [mismatches]);
  const revealed = place.lines && lines.find(({ line }) => line >= first);

  function select(line: number, { shiftKey }: MouseEvent) {
    moveTo({ ...place, item: file, lines: lineRange(shiftKey && first ? first : line, line) });
  }

  if (lines.length === 0) return <p class="placeholder">The log quotes no line of this file.</p>;
  return (
    <ol class="listing">
      {lines.map((entry, at) => (
        <Line
          key={entry.line}
          entry={entry}
          missingBefore={entry.line - (lines[at - 1]?.line ?? 0) - 1}
          selected={entry.line >= first && entry.line <= last}
          revealed={entry === revealed}
          differs={differing.has(entry.line)}
          onSelect={select}
        >
          {coloured?.[at] ?? entry.code}
        </Line>
      ))}
    </ol>
  );
}

/** A link may name a line that the log does not quote. It is shown all the same. */
function withLine(lines: SourceLine[], line: number): SourceLine[] {
  if (line === 0) return lines;
  return [...lines, { line, code: null, quoted: false, annotations: [] }].sort(
    (a, b) => a.line - b.line,
  );
}

/** Undefined until the highlighter, which is fetched when first needed, has run. */
function useColouredCode(lines: SourceLine[]): ComponentChildren[] | undefined {
  const colour = useCallback(async () => {
    const { pythonTokens } = await import("../../editor/python-tokens.ts");
    // Each unbroken run is read alone, so a string left open before a gap colours nothing after.
    const runs: string[][] = [];
    lines.forEach(({ line, code }, at) => {
      if (lines[at - 1]?.line !== line - 1) runs.push([]);
      runs.at(-1)?.push(code ?? "");
    });
    return runs
      .flatMap(pythonTokens)
      .map((tokens) =>
        tokens.map(({ text, classes }) => (classes ? <span class={classes}>{text}</span> : text)),
      );
  }, [lines]);
  const { value, stale } = useTask(colour);
  return stale ? undefined : value;
}

interface LineProps {
  entry: SourceLine;
  missingBefore: number;
  selected: boolean;
  revealed: boolean;
  differs: boolean;
  onSelect: (line: number, event: MouseEvent) => void;
  children: ComponentChildren;
}

function Line(props: LineProps) {
  const { entry, missingBefore, selected, revealed, differs, onSelect, children } = props;
  const { line, code, annotations } = entry;
  const shown = useReveal<HTMLDivElement>(revealed);
  return (
    <li>
      {missingBefore > 0 && <p class="gap">{plural(missingBefore, "line")} not in the log</p>}
      <div ref={shown} class="code-line" aria-current={selected || undefined}>
        <span class="line-number" onClick={(event) => onSelect(line, event)}>
          {line}
        </span>
        <pre>
          {code === null ? <span class="muted unquoted">not quoted in the log</span> : children}{" "}
          {differs && <Badge tone="warning">differs from the log</Badge>}
        </pre>
      </div>
      {annotations.length > 0 && <Annotations annotations={annotations} />}
    </li>
  );
}

function Annotations({ annotations }: { annotations: Annotation[] }) {
  return (
    <div class="annotations">
      <Each items={annotations} first={4}>
        {({ kind, message, seconds, target }) => (
          <Link class="annotation" data-tone={KINDS[kind].tone} to={target}>
            <Icon name={KINDS[kind].icon} label={KINDS[kind].label} />
            <Prose in="span" class="grow" text={message} />
            {seconds !== null && <span class="number">{formatSeconds(seconds)}</span>}
          </Link>
        )}
      </Each>
    </div>
  );
}
