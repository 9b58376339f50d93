import { Batches } from "../../components/Batches.tsx";
import { CompileChip } from "../../components/Compile.tsx";
import { Location } from "../../components/Frames.tsx";
import { Link } from "../../components/Links.tsx";
import type { CompileRow, RankCell, RankComparison, RankGroup } from "../../engine/api.ts";
import { useNavigation } from "../../session/context.ts";
import { formatCount, formatSeconds, plural } from "../../text/format.ts";

export const GROUPS_SHOWN = 6;

/** Compiles go down the page, since there may be hundreds, and equal ranks share a column. */
export function Matrix({ comparison }: { comparison: RankComparison }) {
  const { rows, groups, divergences } = comparison;
  const columns = groups.filter(({ compiles }) => compiles);
  const hasEstimates = rows.some(({ estimate }) => estimate);
  const divergesAt = (row: number, { ranks: [first = NaN] }: RankGroup) =>
    divergences.some((each) => each.row === row && each.ranks.includes(first));
  return (
    <>
      {groups.length > GROUPS_SHOWN && <Pager groups={groups} />}
      <Batches items={rows} first={200}>
        {(shown) => (
          <div class="rank-table">
            <table>
              <thead>
                <tr>
                  <th>Function</th>
                  {columns.map((group) => (
                    <th>
                      <Heading group={group} />
                    </th>
                  ))}
                  {hasEstimates && <th>Estimated run time</th>}
                </tr>
              </thead>
              <tbody>
                {shown.map(({ title, place, estimate }, row) => (
                  <tr>
                    <td>
                      <span class="mono">{title}</span>{" "}
                      {place && <Location frame={{ ...place, function: null }} />}
                    </td>
                    {columns.map((group) => (
                      <td data-differs={divergesAt(row, group)}>
                        <Cell cell={group.compiles?.[row] ?? null} />
                        {divergesAt(row, group) && <span class="tag">diverges here</span>}
                      </td>
                    ))}
                    {hasEstimates && <td class="muted">{estimate && describeSpread(estimate)}</td>}
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
        )}
      </Batches>
    </>
  );
}

function describeSpread({ fastest, slowest }: NonNullable<CompileRow["estimate"]>): string {
  const [least, most] = [formatSeconds(fastest.seconds), formatSeconds(slowest.seconds)];
  return least === most
    ? most
    : `${least} on rank ${fastest.rank}, ${most} on rank ${slowest.rank}`;
}

function Pager({ groups }: { groups: RankGroup[] }) {
  const { place, hrefTo } = useNavigation();
  const first = Math.max(
    groups.findIndex(({ compiles }) => compiles),
    0,
  );
  const end = Math.min(first + GROUPS_SHOWN, groups.length);
  const from = (group: number) => hrefTo({ ...place, row: group > 0 ? String(group) : undefined });
  return (
    <nav class="inline" aria-label="Groups of ranks">
      <span class="muted">
        Groups {formatCount(first + 1)} to {formatCount(end)} of {formatCount(groups.length)}
      </span>
      {first > 0 && <a href={from(first - GROUPS_SHOWN)}>Previous</a>}
      {end < groups.length && <a href={from(end)}>Next</a>}
    </nav>
  );
}

function Heading({ group: { ranks, title, compiles } }: { group: RankGroup }) {
  const process = compiles?.find(Boolean)?.compile.process;
  if (!process) return <>{title}</>;
  return (
    <Link to={{ view: "overview", process }} title={`Open rank ${ranks[0]}`}>
      {title}
    </Link>
  );
}

function Cell({ cell }: { cell: RankCell | null }) {
  if (!cell) return <span class="muted">not compiled </span>;
  const { compile, cache, collectives, missing_waits } = cell;
  const facts = [
    collectives.length > 0 && plural(collectives.length, "collective"),
    missing_waits > 0 && plural(missing_waits, "missing wait"),
    ...new Set(cache),
  ];
  const process = compile.process ?? undefined;
  return (
    <>
      <Link to={{ view: "compiles", compile: compile.key, process }}>
        <CompileChip compile={compile} />
      </Link>{" "}
      <span class="muted" title={collectives.join("\n")}>
        {facts.filter(Boolean).join(", ")}
      </span>{" "}
    </>
  );
}
