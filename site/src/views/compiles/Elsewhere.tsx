import { Link } from "../../components/Links.tsx";
import type { CompileDetail } from "../../engine/api.ts";
import { useLog } from "../../session/context.ts";
import { formatId } from "../../text/format.ts";
import { placeOfCompile } from "../lines/place.ts";
import { isGeneratedCode } from "../provenance/place.ts";
import { chartPlace } from "../time/chart-place.ts";

/** Links to this compile in the views that have something to say about it. */
export function Elsewhere({ compile }: { compile: CompileDetail }) {
  const { summary } = useLog();
  const inLog = placeOfCompile(summary, compile);
  const { key, attempts, siblings, seconds, outcome } = compile;
  const artifacts = attempts.flatMap((attempt) => attempt.artifacts);
  const hasGuards = artifacts.some(({ kind }) => kind.includes("guards"));
  const hasPasses = artifacts.some(({ kind }) => kind.startsWith("before_"));
  const previous = siblings[siblings.findIndex((each) => each.key === key) - 1];
  const views: [view: string, label: string, applies: boolean][] = [
    ["failures", "What went wrong", ["failed", "unfinished", "limit", "skipped"].includes(outcome)],
    ["guards", "Guards", hasGuards],
    ["recompiles", "Recompile history", siblings.length > 1],
    ["shapes", "Shapes", true],
    ["graphs", "Graphs", artifacts.some(({ is_graph }) => is_graph)],
    ["provenance", "Provenance", artifacts.some(({ kind }) => isGeneratedCode(kind))],
    ["compare", "What each pass changed", hasPasses],
  ];
  return (
    <nav class="links" aria-label="This compile in other views">
      {views.map(
        ([view, label, applies]) => applies && <Link to={{ view, compile: key }}>{label}</Link>,
      )}
      {previous && (
        <Link to={{ view: "compare", was: previous.key, compile: key }}>
          Compare with {formatId(previous.id)}
        </Link>
      )}
      {seconds !== null && <Link to={chartPlace(compile)}>In the flame chart</Link>}
      {inLog && <Link to={inLog}>Its lines in the log</Link>}
    </nav>
  );
}
