import { Badge } from "../../components/Badge.tsx";
import { Batches } from "../../components/Batches.tsx";
import { CompileChip } from "../../components/Compile.tsx";
import type { RankComparison, RankGroup } from "../../engine/ranks.ts";
import { useNavigation } from "../../session/context.ts";
import { plural } from "../../text/format.ts";

const GROUPS_SHOWN = 8;

/** Compiles go down the page, since there may be hundreds, and equal ranks share a column. */
export function Matrix({ comparison }: { comparison: RankComparison }) {
  const { compile_keys, groups, divergences } = comparison;
  const columns = groups.slice(0, GROUPS_SHOWN);
  const titleAt = (row: number) => groups.find(({ compiles }) => compiles[row])?.compiles[row];
  return (
    <>
      <Batches items={compile_keys} first={200}>
        {(shown) => (
          <table>
            <thead>
              <tr>
                <th>Function</th>
                {columns.map(({ title }) => (
                  <th>{title}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {shown.map((key, row) => (
                <tr key={key}>
                  <td class="mono">
                    {titleAt(row)?.compile.title}{" "}
                    {divergences.some(({ compile_id }) => compile_id === key) && (
                      <Badge tone="warning">ranks diverge</Badge>
                    )}
                  </td>
                  {columns.map(({ compiles }) => (
                    <td>
                      <Cell cell={compiles[row] ?? null} />
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Batches>
      {groups.length > GROUPS_SHOWN && (
        <p class="muted">And {plural(groups.length - GROUPS_SHOWN, "smaller group")} of ranks.</p>
      )}
    </>
  );
}

function Cell({ cell }: { cell: RankGroup["compiles"][number] }) {
  const { hrefTo } = useNavigation();
  if (!cell) return <span class="muted">not compiled</span>;
  const { compile, cache, collectives } = cell;
  const facts = collectives.length > 0 ? [plural(collectives.length, "collective")] : [];
  return (
    <span class="inline">
      <a href={hrefTo({ view: "compiles", compile: compile.key, process: undefined })}>
        <CompileChip compile={compile} />
      </a>
      <span class="muted">{[...facts, ...new Set(cache)].join(", ")}</span>
    </span>
  );
}
