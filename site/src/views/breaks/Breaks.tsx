import "./Breaks.css";
import { Await } from "../../components/Await.tsx";
import { Cost, mostSeconds } from "../../components/Cost.tsx";
import { Empty } from "../../components/Empty.tsx";
import { ListAndDetail, type Listing } from "../../components/ListAndDetail.tsx";
import { TwoLineRow } from "../../components/TwoLineRow.tsx";
import type { Answer, BreakSite } from "../../engine/api.ts";
import { useQuery } from "../../session/context.ts";
import { briefLocation } from "../../text/format.ts";
import { withoutBackticks } from "../../text/prose.ts";
import { BreakDetail } from "./BreakDetail.tsx";

const BREAKS: Listing<BreakSite> = {
  view: "breaks",
  nouns: "graph breaks",
  label: "Graph breaks, costliest first",
  filterLabel: "Filter by file, code or reason",
  missing: "The linked graph break is not here.",
  idOf: ({ id }) => id,
  textsOf: ({ place, reason }) =>
    place ? [reason, place.file, briefLocation(place), place.function, place.code] : [reason],
};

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
  const most = mostSeconds(breaks);
  const row = ({ place, reason, count, seconds }: BreakSite) => (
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
  );
  return (
    <ListAndDetail listing={BREAKS} items={breaks} row={row}>
      {(site) => <BreakDetail site={site} notes={notes} />}
    </ListAndDetail>
  );
}
