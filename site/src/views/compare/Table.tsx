import type { ComponentChildren } from "preact";
import { Batches } from "../../components/Batches.tsx";

interface Props<Row> {
  columns: string[];
  /** How many of the last columns hold figures. */
  figures?: number;
  rows: Row[];
  first: number;
  /** A row's cells. */
  children: (row: Row) => ComponentChildren;
}

export function Table<Row>({ columns, figures = 0, rows, first, children }: Props<Row>) {
  return (
    <Batches items={rows} first={first}>
      {(shown) => (
        <table>
          <thead>
            <tr>
              {columns.map((column, at) => (
                <th class={at < columns.length - figures ? undefined : "figure"}>{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row) => (
              <tr>{children(row)}</tr>
            ))}
          </tbody>
        </table>
      )}
    </Batches>
  );
}
