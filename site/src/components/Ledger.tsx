import "./Ledger.css";
import type { ComponentChildren } from "preact";
import { indexOfRow, type Place } from "../links/link.ts";
import { useNavigation } from "../session/context.ts";
import { PagedList } from "./PagedList.tsx";
import type { Pages } from "./use-pages.ts";

interface Props<Row> {
  label: string;
  /** A cell for each column, whose widths the view sets in `--columns`. */
  headings: ComponentChildren;
  total: number;
  pages: Pages<unknown, Row>;
  /** Parts of the link that belong to the row that was selected before. */
  resets?: Place;
  children: (row: Row) => ComponentChildren;
}

/** A table of any length in a few lines, above the detail of the link's `row`. */
export function Ledger<Row>({ label, headings, total, pages, resets, children }: Props<Row>) {
  const { place, goTo, moveTo } = useNavigation();
  return (
    <div class="ledger column" style={{ "--rows": total }}>
      <div class="ledger-columns" aria-hidden>
        {headings}
      </div>
      <PagedList
        role="listbox"
        label={label}
        total={total}
        pages={pages}
        selected={indexOfRow(place.row)}
        onSelect={(index, by) =>
          (by === "key" ? moveTo : goTo)({ ...place, ...resets, row: String(index + 1) })
        }
      >
        {children}
      </PagedList>
    </div>
  );
}
