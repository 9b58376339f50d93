import "./Failures.css";
import { useMemo } from "preact/hooks";
import { Await } from "../../components/Await.tsx";
import { CompileChip, ProcessTag } from "../../components/Compile.tsx";
import { Empty } from "../../components/Empty.tsx";
import { Filter } from "../../components/Filter.tsx";
import { List } from "../../components/List.tsx";
import { OUTCOMES } from "../../components/outcomes.ts";
import { Split } from "../../components/Split.tsx";
import { TWO_LINE_HEIGHT, TwoLineRow } from "../../components/TwoLineRow.tsx";
import type { Incident } from "../../engine/diagnosis.ts";
import { useNavigation, useQuery } from "../../session/context.ts";
import { matcher } from "../../text/filter.ts";
import { briefLocation, formatId, formatShown } from "../../text/format.ts";
import { IncidentDetail } from "./IncidentDetail.tsx";

export function Failures() {
  return (
    <Await result={useQuery({ query: "failures" })}>
      {({ incidents }) =>
        incidents.length > 0 ? (
          <Incidents incidents={incidents} />
        ) : (
          <Empty text="No compile in this log failed, was skipped or was left unfinished." />
        )
      }
    </Await>
  );
}

function Incidents({ incidents }: { incidents: Incident[] }) {
  const { item, compile, filter } = useNavigation().place;
  const rows = useMemo(() => {
    const matches = matcher(filter);
    return incidents.filter((incident) => matches(searchText(incident)));
  }, [incidents, filter]);
  const isLinked = (item ?? compile) !== undefined;
  const chosen = isLinked
    ? incidents.find((each) => (item ? each.id === item : each.compile.key === compile))
    : rows[0];

  const list = (
    <>
      <Filter
        label="Filter by function, type or message"
        count={formatShown(rows.length, incidents.length)}
      />
      <List
        label="Failures, worst first"
        rows={rows}
        rowHeight={TWO_LINE_HEIGHT}
        selected={chosen ? rows.indexOf(chosen) : -1}
        placeOf={({ id }) => ({ view: "failures", item: id })}
      >
        {({ compile, type, place }) => (
          <TwoLineRow
            title={
              <>
                <CompileChip compile={compile} /> {compile.title}
              </>
            }
            figure={<ProcessTag compile={compile} />}
            detail={compile.outcome === "failed" && type ? type : OUTCOMES[compile.outcome].label}
            aside={place && <span class="mono">{briefLocation(place)}</span>}
          />
        )}
      </List>
    </>
  );

  return (
    <Split view="failures" label="failures" list={list} chosen={isLinked}>
      {chosen ? (
        <IncidentDetail key={chosen.id} incident={chosen} />
      ) : (
        <p class="placeholder">
          {isLinked ? "The linked failure is not here." : "Nothing matches the filter."}
        </p>
      )}
    </Split>
  );
}

function searchText({ compile, summary, type, message, place }: Incident): string {
  const { id, title, outcome } = compile;
  return [formatId(id), title, OUTCOMES[outcome].label, summary, type, message, place?.file].join(
    " ",
  );
}
