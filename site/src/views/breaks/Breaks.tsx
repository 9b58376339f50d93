import "./Breaks.css";
import { useMemo } from "preact/hooks";
import { Await } from "../../components/Await.tsx";
import { Cost, mostSeconds } from "../../components/Cost.tsx";
import { Empty } from "../../components/Empty.tsx";
import { Filter } from "../../components/Filter.tsx";
import { List } from "../../components/List.tsx";
import { Split } from "../../components/Split.tsx";
import { TWO_LINE_HEIGHT, TwoLineRow } from "../../components/TwoLineRow.tsx";
import type { Answer, BreakSite } from "../../engine/api.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { matcher } from "../../text/filter.ts";
import { briefLocation, formatShown } from "../../text/format.ts";
import { withoutBackticks } from "../../text/prose.ts";
import { BreakDetail } from "./BreakDetail.tsx";

export function Breaks() {
  return (
    <Await result={useQuery({ query: "breaks" })}>
      {(answer) =>
        answer.breaks.length > 0 ? (
          <BreakList {...answer} />
        ) : (
          <Empty text="This log records no graph breaks." notes={answer.notes} />
        )
      }
    </Await>
  );
}

function BreakList({ breaks, notes }: Answer<"breaks">) {
  const { item, filter } = useNavigation().place;
  const rows = useMemo(() => {
    const matches = matcher(filter);
    return breaks.filter((site) => matches(searchText(site)));
  }, [breaks, filter]);
  const chosen = item === undefined ? rows[0] : breaks.find(({ id }) => id === item);
  const most = mostSeconds(breaks);

  const list = (
    <>
      <Filter
        label="Filter by file, code or reason"
        count={formatShown(rows.length, breaks.length)}
      />
      <List
        label="Graph breaks, costliest first"
        rows={rows}
        rowHeight={TWO_LINE_HEIGHT}
        selected={chosen ? rows.indexOf(chosen) : -1}
        placeOf={({ id }) => ({ view: "breaks", item: id })}
      >
        {({ place, reason, count, seconds }) => (
          <TwoLineRow
            title={withoutBackticks(reason)}
            figure={<Cost seconds={seconds} most={most} />}
            detail={
              <span class="mono">
                {place ? `${briefLocation(place)}  ${place.code ?? ""}` : "place not logged"}
              </span>
            }
            aside={count > 1 && `${count} times`}
          />
        )}
      </List>
    </>
  );

  return (
    <Split view="breaks" label="graph breaks" list={list} chosen={item !== undefined}>
      {chosen ? (
        <BreakDetail key={chosen.id} site={chosen} notes={notes} />
      ) : (
        <p class="placeholder">
          {item === undefined
            ? "Nothing matches the filter."
            : "The linked graph break is not here."}
        </p>
      )}
    </Split>
  );
}

function searchText({ place, reason }: BreakSite): string {
  return [reason, place?.file, place && briefLocation(place), place?.function, place?.code].join(
    " ",
  );
}
