import "./Breaks.css";
import { useMemo } from "preact/hooks";
import { Await } from "../../components/Await.tsx";
import { Cost, mostSeconds } from "../../components/Cost.tsx";
import { Filter } from "../../components/Filter.tsx";
import { List } from "../../components/List.tsx";
import { Notes } from "../../components/Notice.tsx";
import { Page } from "../../components/Page.tsx";
import { Prose } from "../../components/Prose.tsx";
import { Split } from "../../components/Split.tsx";
import type { Answer, BreakSite } from "../../engine/api.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { matcher } from "../../text/filter.ts";
import { briefLocation, formatShown } from "../../text/format.ts";
import { BreakDetail } from "./BreakDetail.tsx";

export function Breaks() {
  return (
    <Await result={useQuery({ query: "breaks" })}>
      {(answer) =>
        answer.breaks.length > 0 ? <BreakList {...answer} /> : <NoBreaks {...answer} />
      }
    </Await>
  );
}

function NoBreaks({ notes }: Answer<"breaks">) {
  return (
    <Page>
      <h1>
        <Prose text="This log records no graph breaks." />
      </h1>
      <Notes notes={notes} />
    </Page>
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
        rowHeight={48}
        selected={chosen ? rows.indexOf(chosen) : -1}
        placeOf={({ id }) => ({ view: "breaks", item: id })}
      >
        {({ place, reason, count, seconds }) => (
          <div class="break-row">
            <span class="clip">{reason.replaceAll("`", "")}</span>
            <Cost seconds={seconds} most={most} />
            <span class="clip mono muted">
              {place ? `${briefLocation(place)}  ${place.code ?? ""}` : "place not logged"}
            </span>
            <span class="muted number">{count > 1 && `${count} times`}</span>
          </div>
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
