import "./Differences.css";
import { useState } from "preact/hooks";
import { Await } from "../../../components/Await.tsx";
import { Each } from "../../../components/Batches.tsx";
import { Button, Switch } from "../../../components/Button.tsx";
import { Link } from "../../../components/Links.tsx";
import { Page } from "../../../components/Page.tsx";
import { Prose } from "../../../components/Prose.tsx";
import type { DumpColumn, DumpDifference, PassCounts } from "../../../engine/api.ts";
import { useNavigation, useQuery } from "../../../session/context.ts";
import { briefPlacements, listCollectives, PASSES } from "../../../text/collectives.ts";
import { formatCount, plural } from "../../../text/format.ts";

const BATCH = 200;

/** Every dump, whichever is selected. */
export function Differences() {
  const { place } = useNavigation();
  const folded = place.unfold === undefined;
  const [limit, setLimit] = useState(BATCH);
  return (
    <Await result={useQuery({ query: "comm_differences", process: undefined, folded, limit })}>
      {({ columns, total, modules, differences }) => {
        const dumps = plural(columns.flatMap(({ labels }) => labels).length, "dump");
        return (
          <Page>
            <header class="lines">
              <h1>
                {columns.length === 1
                  ? `The ${dumps} agree`
                  : `The ${dumps} differ in ${plural(modules, "module")}`}
              </h1>
              <Prose
                in="p"
                class="muted"
                text="Modules are compared by their own collectives and the placements of their parameters. Dumps that agree share a column, and what not all of them have is marked."
              />
              {(!folded || total < modules) && (
                <Switch class="more" on={!folded} sets={{ unfold: folded ? "*" : undefined }}>
                  List layers one by one
                </Switch>
              )}
            </header>
            <div class="dump-differences">
              <table>
                <thead>
                  <tr>
                    <th>Module</th>
                    {columns.map((column) => (
                      <th>
                        <Labels column={column} />
                      </th>
                    ))}
                  </tr>
                </thead>
                <tbody>
                  <tr>
                    <th scope="row">In all</th>
                    {columns.map(({ passes }) => (
                      <td>
                        <b>{plural(passes.total, "collective")}</b>
                        <Lines
                          lines={countLines(passes)}
                          among={columns.map((each) => countLines(each.passes))}
                        />
                      </td>
                    ))}
                  </tr>
                  {differences.map((difference) => (
                    <Row difference={difference} columns={columns} />
                  ))}
                </tbody>
              </table>
            </div>
            {total > limit && (
              <Button class="more" onClick={() => setLimit(limit + BATCH)}>
                Show {Math.min(total - limit, BATCH)} more of {formatCount(total - limit)}
              </Button>
            )}
          </Page>
        );
      }}
    </Await>
  );
}

function Labels({ column }: { column: DumpColumn }) {
  return (
    <div class="links">
      <Each items={column.labels} first={4}>
        {(process) => <Link to={{ view: "modules", process }}>{process}</Link>}
      </Each>
    </div>
  );
}

function Row({ difference, columns }: { difference: DumpDifference; columns: DumpColumn[] }) {
  const { fqn, modules, cells, in_placements } = difference;
  const lines = cells.map((cell) =>
    cell
      ? [
          ...(cell.own.total > 0 ? countLines(cell.own) : ["no collectives"]),
          ...(in_placements ? cell.parameters : []).map(
            ({ name, placements }) => `${name}: ${briefPlacements(placements)}`,
          ),
        ]
      : ["not called"],
  );
  return (
    <tr>
      <th scope="row" class="mono">
        {fqn} {modules > 1 && <span class="tag">each of {formatCount(modules)}</span>}
      </th>
      {cells.map((cell, index) => {
        const content = <Lines lines={lines[index] ?? []} among={lines} />;
        const process = columns[index]?.labels[0];
        return (
          <td>
            {cell ? (
              <Link to={{ view: "modules", process, item: cell.fqn }}>{content}</Link>
            ) : (
              content
            )}
          </td>
        );
      })}
    </tr>
  );
}

function countLines(counts: PassCounts): string[] {
  return PASSES.flatMap((pass) => {
    const listed = listCollectives(counts[pass]);
    return listed ? `${pass === "checkpointing" ? "of which recomputed" : pass}: ${listed}` : [];
  });
}

function Lines({ lines, among }: { lines: string[]; among: string[][] }) {
  return lines.map((line) => (
    <div>{among.every((others) => others.includes(line)) ? line : <mark>{line}</mark>}</div>
  ));
}
