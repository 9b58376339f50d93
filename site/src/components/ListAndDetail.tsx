import { type ComponentChildren, Fragment } from "preact";
import { useNavigation } from "../session/context.ts";
import { formatShown } from "../text/format.ts";
import { Filter, useFiltered } from "./Filter.tsx";
import { List } from "./List.tsx";
import { Split } from "./Split.tsx";

/** How a view lists its items. */
export interface Listing<Item> {
  view: string;
  /** What the items are, in the plural, and then with their order. */
  nouns: string;
  label: string;
  filterLabel: string;
  /** Shown for a link to an item that the log lacks. */
  missing: string;
  /** The part of the link that holds an item's id. By default `item`. */
  parameter?: "compile";
  idOf: (item: Item) => string;
  /** What the filter searches. */
  textsOf: (item: Item) => (string | null | undefined)[];
  /** Leaves out of the count an item that only sums up others. */
  isCounted?: (item: Item) => boolean;
  rowHeight?: number;
}

interface Props<Item> {
  listing: Listing<Item>;
  items: Item[];
  /** The id that the link selects, if it does so in a roundabout way. */
  linked?: string;
  row: (item: Item) => ComponentChildren;
  children: (chosen: Item) => ComponentChildren;
}

/** A list with a filter, beside the detail of the linked item or else of the first. */
export function ListAndDetail<Item>({ listing, items, linked, row, children }: Props<Item>) {
  const { view, parameter = "item", idOf, textsOf, isCounted = () => true } = listing;
  const { [parameter]: id = linked } = useNavigation().place;
  const rows = useFiltered(items, textsOf);
  const chosen = id === undefined ? rows[0] : items.find((item) => idOf(item) === id);
  const count = formatShown(rows.filter(isCounted).length, items.filter(isCounted).length);

  const list = (
    <>
      <Filter label={listing.filterLabel} count={count} />
      <List
        label={listing.label}
        rows={rows}
        rowHeight={listing.rowHeight}
        selected={chosen ? rows.indexOf(chosen) : -1}
        placeOf={(item) => ({ view, [parameter]: idOf(item) })}
      >
        {row}
      </List>
    </>
  );
  return (
    <Split view={view} label={listing.nouns} list={list} chosen={id !== undefined}>
      {chosen ? (
        <Fragment key={idOf(chosen)}>{children(chosen)}</Fragment>
      ) : (
        <p class="placeholder">
          {id === undefined ? "Nothing matches the filter." : listing.missing}
        </p>
      )}
    </Split>
  );
}
