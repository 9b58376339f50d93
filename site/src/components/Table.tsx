import type { ComponentChildren } from "preact";
import { Batches } from "./Batches.tsx";

interface Props<Row> {
  class?: string;
  /** False leaves a column out. */
  columns: ComponentChildren[];
  /** How many of the last columns hold figures. */
  figures?: number;
  rows: Row[];
  first: number;
  /** A row's cells. */
  children: (row: Row) => ComponentChildren;
}

export function Table<Row>({ figures = 0, rows, first, children, ...props }: Props<Row>) {
  const columns = props.columns.filter((column) => column !== false);
  return (
    <Batches items={rows} first={first}>
      {(shown) => (
        <table class={props.class}>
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
