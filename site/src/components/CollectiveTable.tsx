import "./CollectiveTable.css";
import type { PassCounts } from "../engine/api.ts";
import { collectiveName, countIn, namesIn, totalIn } from "../text/collectives.ts";
import { formatCount } from "../text/format.ts";
import { Term } from "./Prose.tsx";

interface Props {
  counts: PassCounts;
  /** Those that are not a descendant's. */
  own?: PassCounts;
  hrefOf?: (collective: string) => string;
}

/** Collectives by kind and by pass. */
export function CollectiveTable({ counts, own, hrefOf }: Props) {
  const names = namesIn(counts);
  const figures = (only?: string) => (
    <>
      <Figure count={countIn(counts.forward, only)} />
      <Figure count={countIn(counts.backward, only)} />
      {counts.checkpointing && <Figure count={countIn(counts.checkpointing, only)} isPart />}
      {own && <Figure count={totalIn(own, only)} />}
      <Figure count={totalIn(counts, only)} />
    </>
  );
  return (
    <table class="collective-table">
      <thead>
        <tr>
          <th>Collective</th>
          <th class="figure">Forward</th>
          <th class="figure">Backward</th>
          {counts.checkpointing && (
            <th class="figure">
              <Term name="activation checkpointing">(Recomputed)</Term>
            </th>
          )}
          {own && <th class="figure">Own</th>}
          <th class="figure">All</th>
        </tr>
      </thead>
      <tbody>
        {names.map((name) => (
          <tr key={name}>
            <td class="mono" title={name}>
              {hrefOf ? <a href={hrefOf(name)}>{collectiveName(name)}</a> : collectiveName(name)}
            </td>
            {figures(name)}
          </tr>
        ))}
      </tbody>
      {names.length > 1 && (
        <tfoot>
          <tr>
            <td>Total</td>
            {figures()}
          </tr>
        </tfoot>
      )}
    </table>
  );
}

/** A part of the figure before it is in brackets, so that a row still adds up. */
function Figure({ count, isPart }: { count: number; isPart?: boolean }) {
  if (count === 0) return <td class="figure muted">–</td>;
  return <td class="figure">{isPart ? `(${formatCount(count)})` : formatCount(count)}</td>;
}
