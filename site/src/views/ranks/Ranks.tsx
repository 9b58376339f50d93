import "./Ranks.css";
import { Await } from "../../components/Await.tsx";
import { Batches, Each } from "../../components/Batches.tsx";
import { CompileLink } from "../../components/Compile.tsx";
import { Location } from "../../components/Frames.tsx";
import { Link } from "../../components/Links.tsx";
import { Notes, Notice } from "../../components/Notice.tsx";
import { Page, Section } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import type { Divergence, RankComparison } from "../../engine/api.ts";
import { wholeNumber } from "../../links/link.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { plural } from "../../text/format.ts";
import { GROUPS_SHOWN, Matrix } from "./Matrix.tsx";

export function Ranks() {
  const { place } = useNavigation();
  const run = wholeNumber(place.item) || undefined;
  const from = wholeNumber(place.row);
  const result = useQuery({ query: "ranks", run, from, limit: GROUPS_SHOWN, process: undefined });
  return <Await result={result}>{(comparison) => <Comparison comparison={comparison} />}</Await>;
}

function Comparison({ comparison }: { comparison: RankComparison }) {
  const { verdict, divergences, groups, parity, stragglers, notes } = comparison;
  return (
    <Page>
      <h1>{verdict}</h1>
      {comparison.runs > 1 && <Runs {...comparison} />}
      <Each items={divergences} first={20}>
        {(divergence) => <DivergenceNotice divergence={divergence} />}
      </Each>
      <Messages title="Generated code" items={parity} />
      <Messages title="Stragglers" items={stragglers} />
      <Section title="Compiles, by rank" of={groups}>
        <Matrix comparison={comparison} />
      </Section>
      <Notes notes={notes} />
    </Page>
  );
}

function Messages({ title, items }: { title: string; items: { message: string }[] }) {
  return (
    <Section title={title} of={items}>
      <Each items={items} first={8}>
        {({ message }) => <Prose in="p" text={message} />}
      </Each>
    </Section>
  );
}

function Runs({ run, runs }: RankComparison) {
  return (
    <nav class="inline" aria-label="Runs">
      {Array.from({ length: runs }, (_, index) => index + 1).map((number) =>
        number === run ? (
          <strong>Run {number}</strong>
        ) : (
          <Link to={{ view: "ranks", item: String(number) }}>Run {number}</Link>
        ),
      )}
    </nav>
  );
}

function DivergenceNotice({ divergence }: { divergence: Divergence }) {
  const { severity, message, cause, later, compile, place, warning, next_step } = divergence;
  return (
    <Notice severity={severity} text={message}>
      {cause && (
        <p>
          It came about because <Prose text={cause} />.
        </p>
      )}
      <SideBySide {...divergence} />
      {later > 0 && <p>The same ranks differ so in {plural(later, "later compile")}.</p>}
      <p>
        {warning && <strong>{warning} </strong>}
        <Prose text={next_step} />
      </p>
      {compile && (
        <p class="inline">
          <CompileLink compile={compile} />
          {place && <Location frame={{ ...place, function: null }} />}
        </p>
      )}
    </Notice>
  );
}

function SideBySide({ title, reference, theirs, others, skipped, position }: Divergence) {
  const rows = Array.from({ length: Math.max(theirs.length, others.length) }, (_, at) => at);
  if (rows.length < 2) return null;
  return (
    <Batches items={rows} first={10}>
      {(shown) => (
        <div class="rank-table" role="group" aria-label="Side by side" tabIndex={0}>
          <table>
            <thead>
              <tr>
                <th>Position</th>
                <th>{title}</th>
                <th>{reference}</th>
              </tr>
            </thead>
            <tbody>
              {shown.map((at) => (
                <tr data-differs={theirs[at] !== others[at]}>
                  <td class="number">
                    {skipped + at + 1}{" "}
                    {skipped + at === position && <span class="tag">first difference</span>}
                  </td>
                  <td class="mono">{theirs[at] ?? "–"}</td>
                  <td class="mono">{others[at] ?? "–"}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </Batches>
  );
}
